//go:build linux

package main

import (
	_ "embed"
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/tools/txtar"
)

//go:embed repeats.txtar
var repeats []byte

// repeatingShapes are files that do one thing over and over in one scope, where a rule that looks at each pair is slow.
func repeatingShapes() ([]shape, error) {
	var all []shape
	for _, file := range txtar.Parse(repeats).Files {
		number, name, _ := strings.Cut(file.Name, " ")
		size, err := strconv.Atoi(number)
		if err != nil {
			return nil, fmt.Errorf("repeats.txtar: %w", err)
		}
		program := func(count int) string { return repeat(string(file.Data), count) }
		all = append(all, shape{name + ", `--no-confirm`", size, checking(program, "--no-confirm")})
	}
	return all, nil
}

func repeat(template string, count int) string {
	var text strings.Builder
	for line := range strings.Lines(template) {
		if !strings.Contains(line, "#") {
			text.WriteString(line)
			continue
		}
		for i := range count {
			text.WriteString(strings.ReplaceAll(line, "#", strconv.Itoa(i)))
		}
	}
	return text.String()
}
