package rules

import (
	"strings"
	"testing"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
)

func TestPanicCostsOneProblem(t *testing.T) {
	file, _ := syntax.Parse("a.js", "setTimeout(() => {}, Infinity)")
	unit, program := facts.NewUnit(file), facts.NewProgram()
	program.Add(unit)
	program.Link()
	broken := &Rule{ID: "broken", Check: func(p *Pass) {
		p.Report(p.Calls()[0].Node, report{})
		panic("oops")
	}}
	findings, problems := Run([]*Rule{broken, timerOverflow}, nil, func() *facts.Facts { return facts.New(program, unit, nil, nil) })
	if len(findings) != 1 || findings[0].Rule != timerOverflow.ID {
		t.Errorf("findings: %+v", findings)
	}
	if len(problems) != 1 || !strings.Contains(problems[0].Message, "broken: oops") {
		t.Errorf("problems: %+v", problems)
	}
}
