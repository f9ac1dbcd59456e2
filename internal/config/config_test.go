package config

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/looplint/looplint/internal/finding"
)

var testCatalog = Catalog{"busy-wait": {}, "blocking-call": {"everywhere": false}}

func treeOf(files map[string]string) *Tree {
	project := fstest.MapFS{}
	for name, text := range files {
		project[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return Discover(project, testCatalog)
}

func TestErrorsAreLocated(t *testing.T) {
	for text, want := range map[string]string{
		"{\r\n  \"rulse\": {}\r\n}":                                `2:3: unknown key "rulse"; did you mean "rules"?`,
		`{"rules": {"busywait": "off"}}`:                           `1:12: unknown rule "busywait"; did you mean "busy-wait"?`,
		`{"rules": {"busy-wait": "eror"}}`:                         `1:25: unknown severity "eror"; did you mean "error"?`,
		`{"rules": {"busy-wait": 2}}`:                              `1:25: expected "off", "info"`,
		`{"rules": {"blocking-call": ["info", {"everywere": 1}]}}`: `1:39: unknown blocking-call option "everywere"; did you mean "everywhere"?`,
		`{"rules": {"blocking-call": ["off", {"everywhere": 1}]}}`: `1:52: expected true or false`,
		`{"node": 18}`:                  `1:10: the Node version must be one of 20, 22, 24, 26`,
		`{"node": 20, "node": 22}`:      `1:14: "node" is given twice`,
		`{"overrides": [{"node": 20}]}`: `1:16: an override needs "files"`,
		`{"ignore": ["a/[b"]}`:          `1:13: "a/[b" is not a glob`,
		`{"ignore": ["src\\old"]}`:      `1:13: separate directories with /`,
		"{\r\n/* é */ \"node\" 20}":     `2:16: this is not valid JSON`,
		"[]":                            `1:1: expected an object`,
		"":                              `1:1: this is not valid JSON`,
		strings.Repeat("[", 1<<20):      `1:1: the file is over the size limit`,
	} {
		_, err := treeOf(map[string]string{Name: text}).For("a.js")
		if err == nil || !strings.HasPrefix(err.Error(), Name+":"+want) {
			t.Errorf("%.60q: got %v, want %s", text, err, want)
		}
	}
}

func TestInnerFilesAndLaterOverridesWin(t *testing.T) {
	tree := treeOf(map[string]string{
		Name: "\uFEFF" + `{
			"node": 20.0, "blocking": ["a.b"], // a comment
			"rules": {"blocking-call": ["error", {"everywhere": true}]},
			"overrides": [{"files": "*.test.{js,ts}", "rules": {"busy-wait": "off"}}, {"files": ["other"], "node": 26}],
		} // the end`,
		"pkg/" + Name: `{"node": "22", "blocking": ["c.d"], "rules": {"blocking-call": "warn"}}`,
	})
	got, err := tree.For("pkg/src/a.test.ts")
	want := &Settings{
		Node: 22, Blocking: []string{"a.b", "c.d"},
		Severities: map[string]finding.Severity{"blocking-call": finding.Warning, "busy-wait": Off},
		Options:    map[string]map[string]any{"blocking-call": {"everywhere": true}},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(err, diff)
	}
}

func TestIgnored(t *testing.T) {
	tree := treeOf(map[string]string{
		Name:          `{"ignore": ["dist/", "./top.js", "gen/**", "!gen/keep.js"]}`,
		"pkg/" + Name: `{"ignore": ["src/old"]}`,
	})
	for name, want := range map[string]bool{
		"dist/a.js": true, "pkg/dist/deep/a.js": true, "distant.js": false,
		"top.js": true, "pkg/top.js": false,
		"gen/a.js": true, "gen/keep.js": false, "pkg/gen/a.js": false,
		"pkg/src/old/a.js": true, "src/old/a.js": false,
	} {
		if got, err := tree.Ignored(name, false); got != want || err != nil {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
	if pruned, _ := tree.Ignored("gen", true); pruned {
		t.Error("gen is skipped although it holds an exception")
	}
}
