const cart = { total: 80, viewed: false };

function applyCoupon() {
  cart.total -= 10;
}

function addTax() {
  cart.total *= 1.25;
}

module.exports = { cart, applyCoupon, addTax };
