package check

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/looplint/looplint/analyzer"
	"github.com/looplint/looplint/internal/config"
	"github.com/looplint/looplint/internal/project"
	"github.com/looplint/looplint/internal/worker"
)

// The analyzer's limits. Times are CPU time.
const (
	analyzeMemory      = 4 << 30
	fileTime           = 3 * time.Second
	fileTimePerMB      = 2 * time.Second
	projectTime        = time.Minute
	projectTimePerFile = 50 * time.Millisecond
)

// maxStraws is how many files may be blamed for a limit on the whole job. After that it is the
// project that is too large, and leaving out its files one by one would take for ever.
const maxStraws = 2

// analyze asks the analyzer's worker. When the worker dies, the file that killed it is refused
// from then on, until it changes, and the request is made again without it.
func (s *Session) analyze(ctx context.Context, request analyzeRequest, progress func(done, total int)) (analyzeResponse, error) {
	if err := s.complete(&request); err != nil {
		return analyzeResponse{}, err
	}
	var sent map[string]project.Override
	job := worker.Job[analyzeRequest]{
		Time: projectTime + projectTimePerFile*time.Duration(len(request.Files)),
		Request: func(fresh bool) analyzeRequest {
			request.Changed, sent = s.takeChanges(fresh)
			return request
		},
	}
	if progress != nil {
		job.Progress = func(done int) { progress(min(done, len(request.Files)), len(request.Files)) }
	}
	for straws := 0; ; {
		response, err := s.analyzers.Call(ctx, job)
		death, died := errors.AsType[*worker.Death](err)
		if !died {
			return response, err
		}
		if death.Cumulative && death.Culprit != "" {
			straws++
		}
		switch {
		case death.Culprit != "" && sent[death.Culprit].Refusal == "" && straws <= maxStraws:
			s.refuse(death, sent[death.Culprit])
		case !job.Trace:
			job.Trace = true
		default:
			return response, fmt.Errorf("cannot analyse the project: %w", death)
		}
	}
}

// complete adds the project's files and their settings to a request.
func (s *Session) complete(request *analyzeRequest) (err error) {
	var distinct []*config.Settings
	request.SettingsOf = make(map[string]int, len(request.Report))
	for _, name := range request.Report {
		settings, err := s.Settings(name)
		if err != nil {
			return err
		}
		if !slices.Contains(distinct, settings) {
			distinct = append(distinct, settings)
			request.Settings = append(request.Settings, s.analyzerSettings(settings))
		}
		request.SettingsOf[name] = slices.Index(distinct, settings)
	}
	request.OneShot = s.options.OneShot
	request.Files, err = s.withContext(request.Report)
	return err
}

// takeChanges returns what the worker has yet to hear of, and all that it will then know.
func (s *Session) takeChanges(fresh bool) (changes, all map[string]project.Override) {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer clear(s.stale)
	if all = s.files.Overrides(); fresh {
		return all, all
	}
	changes = map[string]project.Override{}
	for name := range s.stale {
		changes[name] = all[name]
	}
	return changes, all
}

// refuse keeps a fatal file from the workers, unless it has been edited since it was sent.
func (s *Session) refuse(death *worker.Death, sent project.Override) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.files.Override(death.Culprit) == sent {
		sent.Refusal = death.Cause
		s.files.Set(death.Culprit, sent)
		s.stale[death.Culprit] = true
	}
}

type analyzeRequest struct {
	Changed       map[string]project.Override
	Files, Report []string
	Settings      []analyzer.Settings
	SettingsOf    map[string]int // for each of Report, an index into Settings
	Schedulers    bool           // of the one file in Report
	OneShot       bool
}

type analyzeResponse struct {
	Result     analyzer.Result
	Schedulers []analyzer.Scheduler
}

// serveAnalyzer is the worker's side. The project keeps its summaries from one request to the next.
func serveAnalyzer(files *project.Files) {
	analysis := analyzer.New(files)
	worker.Serve(func(ctx context.Context, request analyzeRequest, monitor *worker.Monitor) (response analyzeResponse) {
		if request.OneShot {
			files.AssumeSteady()
		}
		for name, override := range request.Changed {
			files.Set(name, override)
			analysis.Forget(name)
		}
		response.Result = analysis.Check(ctx, analyzer.Request{
			Files: request.Files, Report: request.Report,
			Settings: func(name string) analyzer.Settings { return request.Settings[request.SettingsOf[name]] },
			Watch: func(name string) func() {
				return monitor.Watch(name, func() time.Duration { return timeFor(files, name) })
			},
		})
		if request.Schedulers {
			response.Schedulers = analysis.Schedulers(request.Report[0])
		}
		return response
	})
}

func timeFor(files *project.Files, name string) time.Duration {
	info, err := files.Stat(name)
	if err != nil {
		return fileTime
	}
	return fileTime + fileTimePerMB*time.Duration(info.Size()>>20)
}
