package confirm_test

import "testing"

func TestDroppedOutputIsProvedOnlyIfTheChildEndsDuringTheWait(t *testing.T) {
	readLate := func(child string) string {
		return `const { text } = require('node:stream/consumers');
async function main() {
  const child = require('node:child_process').spawn(process.execPath, ['-e', '` + child + `']);
  await require('node:timers/promises').setTimeout(500);
  console.log(await text(child.stdout));
}
main();
`
	}
	wantConfirmed(t, proofOf, []string{readLate("console.log(1)")})
	wantUnconfirmed(t, proofOf, []string{readLate("console.log(1); setTimeout(() => {}, 60000)"), readLate("0")})
}
