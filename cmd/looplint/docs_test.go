package main

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/pflag"
)

func TestTheManualHasEveryCommandAndFlagAndNoOthers(t *testing.T) {
	data, err := os.ReadFile("../../docs/cli.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, cmd := range newRoot().Commands() {
		if !strings.Contains(strings.ReplaceAll(string(data), "[check]", "check"), "`looplint "+cmd.Name()) {
			t.Errorf("the manual lacks %s", cmd.Name())
		}
	}
	documented, existing := map[string]bool{}, map[string]bool{"help": true}
	for _, match := range regexp.MustCompile("`--([a-z-]+)").FindAllStringSubmatch(string(data), -1) {
		documented[match[1]] = true
	}
	for _, flags := range []*pflag.FlagSet{newCheck().Flags(), newExplainOrder().Flags()} {
		flags.VisitAll(func(flag *pflag.Flag) {
			if existing[flag.Name] = true; !documented[flag.Name] {
				t.Errorf("the manual lacks --%s", flag.Name)
			}
		})
	}
	for name := range documented {
		if !existing[name] {
			t.Errorf("the manual has --%s, which does not exist", name)
		}
	}
}
