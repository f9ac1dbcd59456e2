// Looplint finds event loop hazards in Node.js code, proves them by running the code, and explains
// the orders in which a program can run.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/looplint/looplint/internal/check"
	"github.com/looplint/looplint/internal/terminal"
)

// version is set when a release is built.
var version string

// exitCode is the error of a command that has already said what there is to say.
type exitCode int

func (c exitCode) Error() string { return fmt.Sprint("exit code ", int(c)) }

const (
	exitFound  exitCode = 1 // findings, or a program that cannot be explained
	exitFailed exitCode = 2
)

// windDown is how long an interrupted command gets to finish a write and end its workers.
// They end with this process in any case.
const windDown = 300 * time.Millisecond

func main() {
	check.ServeIfWorker()

	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan int)
	go func() { done <- int(execute(ctx)) }()
	select {
	case code := <-done:
		os.Exit(code)
	case received := <-signals:
		cancel()
		select {
		case <-done:
		case <-time.After(windDown):
		}
		os.Exit(128 + int(received.(syscall.Signal)))
	}
}

func execute(ctx context.Context) (code exitCode) {
	defer func() {
		if cause := recover(); cause != nil {
			complain("internal error: %v", cause)
			code = exitFailed
		}
	}()
	err := newRoot().ExecuteContext(ctx)
	if err == nil || errors.As(err, &code) || ctx.Err() != nil {
		return code
	}
	complain("%v", err)
	return exitFailed
}

func complain(format string, args ...any) {
	fmt.Fprintln(os.Stderr, "looplint:", terminal.Safe(fmt.Sprintf(format, args...)))
}

// newRoot returns the check command under the program's own name, with every command below it.
func newRoot() *cobra.Command {
	root := newCheck()
	root.Use = "looplint [PATH...]"
	root.Long = `looplint finds event loop hazards in Node.js code and proves them by running it in a model of
Node, where it cannot touch your files or the network. With no command it runs "check".`
	root.Example = `  looplint                          check the current directory
  looplint explain-order boot.js    list every order in which boot.js can run
  looplint rules await-race         read about a rule`
	root.Version = currentVersion()
	root.SetVersionTemplate("looplint {{.Version}}\n")
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SuggestionsMinimumDistance = 2
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w (see `%s --help`)", err, cmd.CommandPath())
	})
	root.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 || len(args[0]) < 3 {
			return nil
		}
		if _, err := os.Lstat(args[0]); err != nil && len(cmd.SuggestionsFor(args[0])) > 0 {
			return fmt.Errorf("%s is neither a path nor a command; did you mean %q?", args[0], cmd.SuggestionsFor(args[0])[0])
		}
		return nil
	}
	root.AddCommand(newCheck(), newExplainOrder(), newReplay(), newRules(), newLSP())
	return root
}

func currentVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version[1:]
	}
	return "0.0.0-dev"
}
