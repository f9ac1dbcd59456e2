package finding

// Verdict is what running the code showed.
type Verdict string

// The verdicts, as docs/verdicts.md defines them.
const (
	Confirmed   Verdict = "confirmed"
	Reproduced  Verdict = "reproduced"
	Unconfirmed Verdict = "unconfirmed"
	Refuted     Verdict = "refuted"
)

// Proof is a verdict with its grounds.
type Proof struct {
	Verdict     Verdict
	Reason      string   // why it is unconfirmed or refuted
	Assumptions []string // what a reproduced fault rests on
	Witness     *Witness // set when confirmed or reproduced
}

// Witness is what was seen, and how to see it again.
type Witness struct {
	Summary string // one sentence
	Main    string // the file that was run, from the project's root
	Script  bool   // Main showed the fault by itself, so real Node can replay the schedules
	Runs    []Run  // one, or two whose results differ
}

// Run is one execution in a witness.
type Run struct {
	Schedule string
	Moments  []Moment // the few that matter, in order
	Result   string   // what the run left behind; may be empty
}

// Moment is one thing that happened. Its span is empty when it has no place in the source.
type Moment struct {
	Span
	Text string
}
