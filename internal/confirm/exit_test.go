package confirm_test

import (
	"testing"

	"github.com/looplint/looplint/internal/finding"
)

// exitProof confirms the one hazard of a script that has `fs` at hand.
func exitProof(t *testing.T, code string) finding.Proof {
	t.Helper()
	return proofOf(t, "const fs = require('fs');\n"+code)
}

func TestWhatThePoolFinishesAtExitIsNotLost(t *testing.T) {
	wantUnconfirmed(t, exitProof, []string{
		"fs.write(fs.openSync('a', 'w'), 'text', () => {}); process.exit(0);",
		"fs.writeFileSync('a', 'text'); fs.rename('a', 'b', () => {}); process.exit(0);",
		"fs.writeFileSync('a', 'text'); fs.promises.copyFile('a', 'b'); process.exit(0);",
		"fs.promises.open('a', 'w').then((file) => { file.writeFile('text'); process.exit(0); });",
		"const out = fs.createWriteStream('a', { fd: fs.openSync('a', 'w') }); setImmediate(() => { out.write('text'); process.exit(0); });",
		"fs.writeFileSync('a', ''); process.on('exit', () => fs.unlink('a', () => {})); process.exit(0);",
	})
}

func TestWhatThePoolHasNotBeenGivenAtExitIsLost(t *testing.T) {
	wantConfirmed(t, exitProof, []string{
		"fs.writeFile('a', 'text', () => {}); process.exit(0);",
		"const out = fs.createWriteStream('a'); out.write('text'); process.exit(0);",
		"const out = fs.createWriteStream('a'); out.on('open', () => setImmediate(() => { out.write('one'); out.write('two'); process.exit(0); }));",
		"process.on('exit', () => fs.stat('.', console.log)); process.exit(0);",
		// A process that ends by itself cancels what no thread has begun.
		"fs.writeFileSync('a', ''); process.on('exit', () => fs.unlink('a', () => {}));",
	})
}
