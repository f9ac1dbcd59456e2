package main

import (
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/looplint/looplint/lsp"
)

func newLSP() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lsp",
		Short: "Run the language server on standard input and output",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			// A closed output must be an error, so that the server can still clean up.
			signal.Ignore(syscall.SIGPIPE)
			return exitCode(lsp.Serve(cmd.Context(), os.Stdin, os.Stdout, currentVersion()))
		},
	}
	// Editors pass these to every server.
	cmd.Flags().Bool("stdio", true, "use standard input and output, which is the only transport")
	cmd.Flags().Int("clientProcessId", 0, "accepted and ignored: the editor's `PID` also comes in the protocol")
	return cmd
}
