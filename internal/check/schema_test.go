package check

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/tailscale/hujson"

	"github.com/looplint/looplint/internal/config"
	"github.com/looplint/looplint/internal/terminal"
)

const schemaFile = "../../npm/looplint/schema.json"

var update = flag.Bool("update", false, "write "+schemaFile+" again from the rules")

type object = map[string]any

func closed(properties object) object {
	return object{"type": "object", "properties": properties, "additionalProperties": false}
}

func reference(name string) object { return object{"$ref": "#/definitions/" + name} }

func stringList(description string) object {
	return object{"description": description, "type": []string{"array", "string"}, "items": object{"type": "string", "minLength": 1}}
}

func rulesSchema() object {
	rules := object{}
	for _, rule := range Rules() {
		options := object{}
		for _, option := range rule.Options {
			kind := "number"
			switch option.Default.(type) {
			case bool:
				kind = "boolean"
			case string:
				kind = "string"
			}
			options[option.Name] = object{"description": option.Summary, "type": kind, "default": option.Default}
		}
		setting := reference("withoutOptions")
		if len(options) > 0 {
			setting = severityWith(options)
		}
		rules[rule.ID] = object{"description": rule.Summary, "default": rule.Severity, "allOf": []object{setting}}
	}
	return closed(rules)
}

func severityWith(options object) object {
	pair := object{"type": "array", "items": []object{reference("severity"), closed(options)}, "minItems": 1, "maxItems": 2}
	return object{"anyOf": []object{reference("severity"), pair}}
}

func configSchema() object {
	var nodes []any
	for _, node := range config.Nodes {
		nodes = append(nodes, node, fmt.Sprint(node))
	}
	with := func(properties object) object {
		for _, name := range []string{"node", "rules", "handlers", "blocking"} {
			properties[name] = reference(name)
		}
		return closed(properties)
	}
	override := with(object{"files": stringList("Globs of the files that this override applies to.")})
	override["required"] = []string{"files"}
	schema := with(object{
		"$schema":   object{"type": "string"},
		"ignore":    stringList("Globs of files that are not checked."),
		"overrides": object{"description": "Settings for some files. Later ones win.", "type": "array", "items": override},
	})
	schema["$schema"], schema["title"] = "http://json-schema.org/draft-07/schema#", config.Name
	schema["allowComments"], schema["allowTrailingCommas"] = true, true // VS Code reads these
	schema["definitions"] = object{
		"severity":       object{"enum": []string{"off", "info", "warning", "warn", "error"}},
		"withoutOptions": severityWith(object{}),
		"node":           object{"description": "The Node version to model.", "enum": nodes, "default": config.DefaultNode},
		"rules":          rulesSchema(),
		"handlers":       stringList("More APIs whose callback handles requests or messages, such as \"house-queue.subscribe\"."),
		"blocking":       stringList("More APIs that block the loop, such as \"bcrypt.hashSync\"."),
	}
	return schema
}

func TestTheSchemaListsTodaysRules(t *testing.T) {
	var want bytes.Buffer
	must(t, terminal.WriteJSON(&want, configSchema()))
	if *update {
		must(t, os.WriteFile(schemaFile, want.Bytes(), 0o644))
	}
	if got, _ := os.ReadFile(schemaFile); !bytes.Equal(got, want.Bytes()) {
		t.Error("the schema is out of date: run go test ./internal/check -run Schema -update")
	}
}

func TestTheSchemaAndTheParserAgree(t *testing.T) {
	manual, err := os.ReadFile("../../docs/configuration.md")
	must(t, err)
	example := regexp.MustCompile("(?s)```jsonc\n(.*?)```").FindStringSubmatch(string(manual))[1]
	schema := jsonschema.NewCompiler().MustCompile(schemaFile)
	for text, valid := range map[string]bool{
		example:                                         true,
		`{"node": "20", "ignore": "dist"}`:              true,
		`{"rules": {"busy-wait": ["warn", {}]}}`:        true,
		`{"rules": {"busy-wait": ["warn", {"no": 1}]}}`: false,
		`{"rules": {"busy": "off"}}`:                    false,
		`{"rules": {"busy-wait": []}}`:                  false,
		`{"node": 21}`:                                  false,
		`{"overrides": [{"rules": {}}]}`:                false,
		`{"overrides": [{"files": "a", "ignore": []}]}`: false,
	} {
		standard, err := hujson.Standardize([]byte(text))
		must(t, err)
		document, err := jsonschema.UnmarshalJSON(strings.NewReader(string(standard)))
		must(t, err)
		_, parseErr := config.Only(config.Name, ".", []byte(text), catalog())
		if schemaErr := schema.Validate(document); (schemaErr == nil) != valid || (parseErr == nil) != valid {
			t.Errorf("%s\nschema: %v\nparser: %v", text, schemaErr, parseErr)
		}
	}
}
