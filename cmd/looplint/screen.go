package main

import (
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"
)

// pipeWidth is fixed so that output to a file is the same everywhere.
const pipeWidth = 110

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

func understandsEscapes(file *os.File) bool {
	return isTerminal(file) && os.Getenv("TERM") != "dumb" && enableEscapes(file)
}

// screen is how text on standard output should look.
type screen struct{ when string }

func (s *screen) addTo(cmd *cobra.Command) {
	s.when = "auto"
	addChoice(cmd, &s.when, "color", "WHEN", "when to use colour", "auto", "always", "never")
}

func (s *screen) color() bool {
	return s.when == "always" || s.when == "auto" && os.Getenv("NO_COLOR") == "" && understandsEscapes(os.Stdout)
}

func (s *screen) width() int {
	if width, _, err := term.GetSize(int(os.Stdout.Fd())); err == nil && width > 0 {
		return min(width, 140)
	}
	return pipeWidth
}

// progressInterval is also the wait before the first showing, so a quick run shows nothing.
const progressInterval = 250 * time.Millisecond

// progress is one line on standard error, shown only on a terminal.
type progress struct {
	line  atomic.Value // string
	stop  chan struct{}
	ended sync.WaitGroup
}

func startProgress() *progress {
	p := &progress{stop: make(chan struct{})}
	p.line.Store("Looking for files")
	if understandsEscapes(os.Stderr) {
		p.ended.Go(p.show)
	}
	return p
}

func (p *progress) show() {
	wipe := ""
	for {
		select {
		case <-p.stop:
			fmt.Fprint(os.Stderr, wipe)
			return
		case <-time.After(progressInterval):
			wipe = "\r\x1b[K"
			fmt.Fprint(os.Stderr, "\r", p.line.Load(), "\x1b[K")
		}
	}
}

// stage returns a function that says how far one stage is.
func (p *progress) stage(format string) func(done, total int) {
	return func(done, total int) { p.line.Store(fmt.Sprintf(format, done, total)) }
}

func (p *progress) end() {
	close(p.stop)
	p.ended.Wait()
}
