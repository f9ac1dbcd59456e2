package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/looplint/looplint/internal/batch"
	"github.com/looplint/looplint/internal/check"
	"github.com/looplint/looplint/internal/config"
	"github.com/looplint/looplint/internal/project"
)

// choice is a flag with a fixed set of values.
type choice struct {
	value   *string
	kind    string
	allowed []string
}

func (c choice) String() string { return *c.value }
func (c choice) Type() string   { return c.kind }

func (c choice) Set(value string) error {
	if !slices.Contains(c.allowed, value) {
		return errors.New("expected one of " + strings.Join(c.allowed, ", "))
	}
	*c.value = value
	return nil
}

func addChoice(cmd *cobra.Command, value *string, name, kind, usage string, allowed ...string) {
	cmd.Flags().Var(choice{value, kind, allowed}, name, usage+": "+strings.Join(allowed, ", "))
	complete(cmd, name, allowed)
}

func complete(cmd *cobra.Command, flag string, values []string) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)))
}

// projectFlags are those of every command that opens a project.
type projectFlags struct {
	node, root string
	options    check.Options
}

func (f *projectFlags) addTo(cmd *cobra.Command) {
	var nodes []string
	for _, node := range config.Nodes {
		nodes = append(nodes, strconv.Itoa(node))
	}
	addChoice(cmd, &f.node, "node", "VERSION", fmt.Sprintf("the Node version to model, if not looplint.json's or %d", config.DefaultNode), nodes...)
	cmd.Flags().StringVar(&f.options.Config, "config", "", "use this `FILE` instead of the project's looplint.json files")
	cmd.Flags().StringVar(&f.root, "root", "", "the project's top `DIR`, outside which nothing is read (default: its repository or package)")
}

func (f *projectFlags) workplace() (*batch.Workplace, error) {
	f.options.Node, _ = strconv.Atoi(f.node) // 0 when the flag is not given
	return batch.NewWorkplace(f.root, f.options)
}

// readInput reads a file, or standard input for "-". The result is never nil.
func readInput(path string) ([]byte, error) {
	file := os.Stdin
	if path != "-" {
		var err error
		if file, err = os.Open(path); err != nil {
			return nil, err
		}
		defer file.Close()
	}
	data, err := io.ReadAll(io.LimitReader(file, project.SizeLimit+1))
	if len(data) > project.SizeLimit {
		return nil, fmt.Errorf("cannot read %s: %w", file.Name(), project.ErrTooLarge)
	}
	return data, err
}
