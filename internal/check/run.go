package check

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"path"
	"time"

	"github.com/looplint/looplint/internal/confirm"
	"github.com/looplint/looplint/internal/finding"
	"github.com/looplint/looplint/internal/project"
	"github.com/looplint/looplint/internal/trace"
	"github.com/looplint/looplint/internal/worker"
	"github.com/looplint/looplint/runner"
)

// The limits on one confirmation or explanation. The runner's own budgets count steps and end
// a search well before these, which catch what cannot be interrupted.
const (
	runMemory   = 1 << 30
	confirmTime = 10 * time.Second
	explainTime = 25 * time.Second
	nativeTime  = 6 * time.Second // for one step of the engine, such as matching a regular expression
)

// Values of Run.MaxStall.
const (
	DefaultMaxStall = 10 * time.Millisecond
	NoStall         = time.Duration(-1)
)

// Run says how to run a program.
type Run struct {
	Dir         string // the name of its working directory; by default the one that holds it
	Args        []string
	Stdin       []byte
	MaxStall    time.Duration // 0 for DefaultMaxStall, or NoStall
	Schedule    string
	ByCallbacks bool // as for runner.Options
}

// Confirm runs the code behind a finding. Whatever goes wrong, the finding is unconfirmed.
func (s *Session) Confirm(ctx context.Context, f finding.Finding) finding.Proof {
	if f.Proof.Verdict == "" {
		return f.Proof
	}
	response, err := s.run(ctx, runRequest{Finding: &f, Node: s.Node(f.File)})
	if err != nil {
		return finding.Proof{Verdict: finding.Unconfirmed, Reason: "the run was stopped: " + err.Error()}
	}
	return response.Proof
}

// Explain lists the orders in which a file can run. If it cannot, the error is a *trace.Failure.
func (s *Session) Explain(ctx context.Context, name string, run Run) (*trace.Report, error) {
	run.Dir = cmp.Or(run.Dir, path.Dir(name))
	run.MaxStall = max(cmp.Or(run.MaxStall, DefaultMaxStall), 0)
	return s.trace(ctx, name, runRequest{Main: name, Run: run, Node: s.Node(name)})
}

// Replay runs one schedule of a finding's witness step by step.
func (s *Session) Replay(ctx context.Context, f finding.Finding, schedule string) (*trace.Report, error) {
	return s.trace(ctx, f.File, runRequest{Finding: &f, Replay: true, Run: Run{Schedule: schedule}, Node: s.Node(f.File)})
}

func (s *Session) trace(ctx context.Context, name string, request runRequest) (*trace.Report, error) {
	response, err := s.run(ctx, request)
	if death, died := errors.AsType[*worker.Death](err); died {
		return nil, &trace.Failure{Site: trace.Site{File: name}, Message: "the run was stopped: " + death.Cause}
	}
	switch {
	case err != nil:
		return nil, err
	case response.Failure != nil:
		return nil, response.Failure
	case response.Error != "":
		return nil, errors.New(response.Error)
	}
	report := &trace.Report{}
	return report, json.Unmarshal(response.Report, report)
}

func (s *Session) run(ctx context.Context, request runRequest) (runResponse, error) {
	limit := explainTime
	if request.Finding != nil && !request.Replay {
		limit = confirmTime
	}
	return s.runners.Call(ctx, worker.Job[runRequest]{Time: limit, Request: func(bool) runRequest {
		request.Overrides = s.files.Overrides()
		return request
	}})
}

type runRequest struct {
	Overrides map[string]project.Override
	Node      int
	Main      string           // the program to explain, or else
	Finding   *finding.Finding // the finding to confirm
	Replay    bool             // or to replay
	Run       Run
}

type runResponse struct {
	Proof   finding.Proof
	Report  []byte // JSON, because gob would turn an exit code of 0 and every empty list into null
	Failure *trace.Failure
	Error   string
}

// serveRunner is the worker's side. It keeps nothing from one request to the next.
func serveRunner(files *project.Files) {
	time.Local = time.UTC // programs must not see the time zone of the machine
	worker.Serve(func(ctx context.Context, request runRequest, monitor *worker.Monitor) runResponse {
		ctx = monitor.Attentive(ctx, nativeTime)
		for name, override := range request.Overrides {
			files.Set(name, override)
			defer files.Set(name, project.Override{})
		}
		run := request.Run
		switch {
		case request.Replay:
			return respond(confirm.Replay(ctx, files, *request.Finding, request.Node, run.Schedule))
		case request.Finding != nil:
			return runResponse{Proof: confirm.Finding(ctx, files, *request.Finding, request.Node)}
		}
		program := runner.Program{Files: files, Main: request.Main, Dir: run.Dir, Args: run.Args, Stdin: run.Stdin}
		options := runner.Options{Node: request.Node, MaxStall: run.MaxStall, Schedule: run.Schedule, ByCallbacks: run.ByCallbacks}
		return respond(runner.Explain(ctx, program, options))
	})
}

func respond(report *trace.Report, err error) (response runResponse) {
	if err == nil {
		response.Report, err = json.Marshal(report)
	}
	if failure, ok := errors.AsType[*trace.Failure](err); ok {
		response.Failure = failure
	} else if err != nil {
		response.Error = err.Error()
	}
	return response
}
