package confirm

import (
	"fmt"

	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/finding"
)

// success is a sighting and how it was brought about.
type success struct {
	main string
	plan evidence.Plan
	seen *evidence.Sighting
}

func (s *success) proof() finding.Proof {
	proof := finding.Proof{
		Verdict:     finding.Confirmed,
		Assumptions: assumptionsOf(s.seen),
		Witness:     &finding.Witness{Summary: s.seen.Summary, Main: s.main},
	}
	if len(proof.Assumptions) > 0 {
		proof.Verdict = finding.Reproduced
	}
	proof.Witness.Script = proof.Verdict == finding.Confirmed
	for _, account := range s.seen.Accounts {
		proof.Witness.Script = proof.Witness.Script && account.Run.Never(evidence.Is(evidence.Sent))
		proof.Witness.Runs = append(proof.Witness.Runs, finding.Run{Schedule: account.Run.Order.Schedule, Moments: account.Moments, Result: account.Result})
	}
	return proof
}

// caption introduces the replay of the witness.
func (s *success) caption(rule string) []string {
	lines := []string{fmt.Sprintf("The witness of %s: %s.", rule, s.seen.Summary)}
	if sent := s.seen.Accounts[0].Run.All(evidence.Is(evidence.Sent)); len(sent) > 0 {
		lines = append(lines, fmt.Sprintf("looplint sent the inputs: %d in all, the last being %s.", len(sent), sent[len(sent)-1].Name))
	}
	for _, assumption := range assumptionsOf(s.seen) {
		lines = append(lines, "It assumes: "+assumption+".")
	}
	return lines
}
