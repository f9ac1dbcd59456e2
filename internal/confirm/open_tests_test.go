package confirm_test

import (
	"slices"
	"testing"

	"github.com/looplint/looplint/internal/confirm"
	"github.com/looplint/looplint/internal/finding"
)

// guardedProof confirms a spin in a function that has the stub `job` at hand.
func guardedProof(t *testing.T, body string) finding.Proof {
	t.Helper()
	return libraryProof(t, "const job = require('pkg').job(), DONE = 'done';\nsetImmediate(async () => {\n"+body+"\n});")
}

func TestATestOfAStubGoesTheWayOfTheFinding(t *testing.T) {
	wantReproduced(t, guardedProof, map[string]string{
		"equal to a text":   "if (job.state === 'done') { SPIN }",
		"a named constant":  "if (DONE !== job.state) return; SPIN",
		"a number":          "if (job.status >= 500) { SPIN }",
		"falsy":             "if (job.cached) return; SPIN",
		"awaited":           "if (await job.exists()) return; SPIN",
		"null":              "if (job.owner === null) { SPIN }",
		"a type":            "if (typeof job.id !== 'string') throw new Error('no id'); SPIN",
		"a class":           "if (!(job.when instanceof Date)) return; SPIN",
		"a list":            "if (!Array.isArray(job.steps)) return; SPIN",
		"a length":          "if (job.steps.length > 3) { SPIN }",
		"a pattern":         "if (/^\\d+$/.test(job.id)) { SPIN }",
		"one of a few":      "if (['a', 'b'].includes(job.kind)) { SPIN }",
		"a case":            "switch (job.kind) { case 'a': break; case 'b': { SPIN } }",
		"two at once":       "if (job.kind === 'a' && !job.done) { SPIN }",
		"an optional chain": "if (job?.steps?.length === 2) { SPIN }",
		"in a caller":       "function run() { SPIN }\nif (job.kind === 'a') run();",
		"with no space":     "if(job.a)return job;else if(typeof(job.b)=='string'){ SPIN }",
	})
}

func TestATestOfAStubInTypeScript(t *testing.T) {
	for _, test := range []string{"(job as Job).kind! === 'a'", "(<Job>job).size as number > 5", "job.is<string>('a') === false", "job.kind satisfies string === 'a'"} {
		files, f := onlyFindingIn(t, map[string]string{"app.ts": "import job from 'pkg';\nsetImmediate(() => { if (" + test + ") {" + spin + "} });"})
		if proof := confirm.Finding(t.Context(), files, f, 24); proof.Verdict != finding.Reproduced {
			t.Errorf("%s: got %s (%s)", test, proof.Verdict, proof.Reason)
		}
	}
}

func TestHowATestWasMadeToGoIsAnAssumption(t *testing.T) {
	for body, outcome := range map[string]string{
		"if (job.cached) return; SPIN":             "`job.cached` is false",
		"if (job.size\n  > 5) { SPIN }":            "`job.size > 5` is true",
		"switch (job.kind) { case 'b': { SPIN } }": "`job.kind` is `'b'`",
	} {
		if proof := guardedProof(t, body); !slices.Contains(proof.Assumptions, "the values that stubs stand for are such that "+outcome) {
			t.Errorf("%s: got %s %q", body, proof.Verdict, proof.Assumptions)
		}
	}
}

func TestTheProgramsOwnValuesDecideTheirTests(t *testing.T) {
	wantUnconfirmed(t, guardedProof, []string{
		"job.start(); const own = JSON.parse('{}'); if (own.state === 'done') { SPIN }",
		"const locks = new Set([job.id]); if (locks.has(job.id)) return; SPIN",
		"const before = job.version; await job.save(); if (job.version !== before) { SPIN }",
		"job.start(); switch (String(1)) { case 'b': { SPIN } }",
	})
}
