//go:build linux

package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

type command struct {
	name, dir string
	args      []string
}

// cost covers a process and all its descendants. Times are in seconds.
type cost struct{ cpu, wall, megabytes float64 }

// medians runs the commands in turn, again and again, so that a change in the machine's speed hits all alike.
func medians(commands []command, runs int) ([]cost, error) {
	samples := make([][]cost, len(commands))
	for range runs {
		for i, c := range commands {
			spent, err := c.measure()
			if err != nil {
				return nil, fmt.Errorf("%s: %w", c.name, err)
			}
			samples[i] = append(samples[i], spent)
		}
	}
	var costs []cost
	for _, sample := range samples {
		costs = append(costs, cost{
			cpu:       median(sample, func(c cost) float64 { return c.cpu }),
			wall:      median(sample, func(c cost) float64 { return c.wall }),
			megabytes: median(sample, func(c cost) float64 { return c.megabytes }),
		})
	}
	return costs, nil
}

func median(sample []cost, field func(cost) float64) float64 {
	var values []float64
	for _, c := range sample {
		values = append(values, field(c))
	}
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}

func (c command) measure() (cost, error) {
	var stdout, stderr bytes.Buffer
	cmd := exec.Command(c.args[0], c.args[1:]...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = c.dir, &stdout, &stderr
	began := time.Now()
	if err := cmd.Start(); err != nil {
		return cost{}, err
	}
	peak := watchMemory(cmd.Process.Pid)
	err := cmd.Wait()
	// The kernel adds the time of the children that a process has waited for to its own.
	state := cmd.ProcessState
	spent := cost{wall: time.Since(began).Seconds(), cpu: (state.UserTime() + state.SystemTime()).Seconds(), megabytes: peak()}
	// Every linter here exits with 1 when it has findings.
	if code := state.ExitCode(); code != 0 && code != 1 || !json.Valid(stdout.Bytes()) {
		return cost{}, fmt.Errorf("no report (%w): %s", err, &stderr)
	}
	// A file that looplint gave up on would make it look fast.
	var report struct{ Errors []struct{ Message string } }
	if json.Unmarshal(stdout.Bytes(), &report) == nil && len(report.Errors) > 0 {
		return cost{}, fmt.Errorf("a file was not checked: %s", report.Errors[0].Message)
	}
	return spent, nil
}

// watchMemory samples the resident memory of a process and its descendants, added up. The function
// that it returns ends that and gives the highest sum.
func watchMemory(pid int) (peak func() float64) {
	stop, highest := make(chan struct{}), make(chan int)
	go func() {
		ticks, most := time.Tick(10*time.Millisecond), 0
		for {
			select {
			case <-ticks:
				most = max(most, residentPages(strconv.Itoa(pid)))
			case <-stop:
				highest <- most
				return
			}
		}
	}()
	return func() float64 {
		close(stop)
		return float64(<-highest*os.Getpagesize()) / 1e6
	}
}

// residentPages counts nothing for a process that has ended.
func residentPages(pid string) (pages int) {
	if statm := fields(filepath.Join("/proc", pid, "statm")); len(statm) > 1 {
		pages, _ = strconv.Atoi(statm[1])
	}
	lists, _ := filepath.Glob(filepath.Join("/proc", pid, "task", "*", "children"))
	for _, list := range lists {
		for _, child := range fields(list) {
			pages += residentPages(child)
		}
	}
	return pages
}

func fields(file string) []string {
	data, _ := os.ReadFile(file)
	return strings.Fields(string(data))
}
