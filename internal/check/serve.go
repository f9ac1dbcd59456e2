package check

import (
	"fmt"
	"os"

	"github.com/looplint/looplint/internal/project"
)

// A worker's command line is workerCommand, its role and the project's root.
const (
	workerCommand = "__worker"
	analyzeRole   = "analyze"
	runRole       = "run"
)

// ServeIfWorker must come first in the main function of a program that opens sessions.
// In a process that a session started, it does not return.
func ServeIfWorker() {
	if len(os.Args) != 4 || os.Args[1] != workerCommand {
		return
	}
	files, err := project.Open(os.Args[3])
	if err != nil {
		fmt.Fprintln(os.Stderr, "fatal error:", err)
		os.Exit(1)
	}
	if os.Args[2] == analyzeRole {
		serveAnalyzer(files)
	}
	serveRunner(files)
}
