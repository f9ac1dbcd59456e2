//go:build linux

// Bench measures the CPU time and memory of looplint and of other linters. The script beside it,
// run, installs them and starts it.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
)

var (
	looplint = flag.String("looplint", "", "the binary to measure")
	corpus   = flag.String("corpus", "", "a folder of real packages")
	rivals   = flag.String("rivals", "", "the folder in which the other linters are installed")
	runs     = flag.Int("runs", 5, "how often to run each command")
	only     = flag.String("only", "", "one part to run: corpus, small or growth")
	noESLint = flag.Bool("no-eslint", false, "leave out ESLint, which takes most of the time")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal("bench: ", err)
	}
}

func run() error {
	if *runs < 1 {
		return fmt.Errorf("-runs must be at least 1, not %d", *runs)
	}
	parts := map[string]func(scratch string) error{"corpus": onCorpus, "small": onSmallFile, "growth": onGrowth}
	names := []string{"corpus", "small", "growth"}
	if *only != "" {
		if parts[*only] == nil {
			return fmt.Errorf("-only must be one of %v, not %q", names, *only)
		}
		names = []string{*only}
	}
	scratch, err := os.MkdirTemp("", "looplint-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	for _, name := range names {
		if err := parts[name](scratch); err != nil {
			return err
		}
	}
	return nil
}

func check(name, dir string, flags ...string) command {
	return command{name, dir, append([]string{*looplint, "check", "--format", "json"}, flags...)}
}

// contenders lists oxlint and Biome first, as the ratios are to them.
func contenders(dir string) []command {
	tool := func(name string) string { return filepath.Join(*rivals, "node_modules", ".bin", name) }
	config := func(name string) string { return filepath.Join(*rivals, name) }
	all := []command{
		{"oxlint", dir, []string{tool("oxlint"), "--config", config("oxlint.json"), "--format", "json", "."}},
		{"Biome", dir, []string{tool("biome"), "lint", "--config-path", config("biome.json"), "--reporter", "json", "."}},
		check("looplint --no-confirm", dir, "--no-confirm"),
		check("looplint", dir),
	}
	if !*noESLint {
		all = append(all, command{"ESLint", dir, []string{tool("eslint"), "--config", config("eslint.mjs"), "--format", "json", "."}})
	}
	return all
}

func compare(title, dir string, runs int) error {
	commands := contenders(dir)
	costs, err := medians(commands, runs)
	if err != nil {
		return err
	}
	fmt.Printf("%s, medians of %d runs:\n\n", title, runs)
	fmt.Println("| command | CPU | wall | memory | CPU ÷ oxlint's | CPU ÷ Biome's |\n| --- | --- | --- | --- | --- | --- |")
	for i, c := range costs {
		memory := fmt.Sprintf("%.0f MB", c.megabytes)
		if c.megabytes == 0 {
			memory = "too brief to sample"
		}
		fmt.Printf("| %s | %.3f s | %.3f s | %s | %.2f | %.2f |\n",
			commands[i].name, c.cpu, c.wall, memory, c.cpu/costs[0].cpu, c.cpu/costs[1].cpu)
	}
	fmt.Println()
	return nil
}

func onCorpus(string) error { return compare("The corpus", *corpus, *runs) }

func onSmallFile(scratch string) error {
	dir, err := project(scratch, handlers(1))
	if err != nil {
		return err
	}
	return compare("One small file with one finding", dir, 4**runs+1)
}
