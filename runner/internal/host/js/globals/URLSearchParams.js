module.exports = require('../internal/url/search-params').URLSearchParams;
