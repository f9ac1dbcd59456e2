package explain

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"io/fs"

	"github.com/looplint/looplint/internal/trace"
)

//go:embed page/*.html page/*.css page/*.js
var assets embed.FS

// pageData is Data in page/model.js.
type pageData struct {
	File     string                `json:"file"`
	Node     string                `json:"node"`
	Headline string                `json:"headline"`
	Coverage string                `json:"coverage"`
	Complete bool                  `json:"complete"`
	Orders   []pageOrder           `json:"orders"`
	Sources  map[string]pageSource `json:"sources"`
}

type pageSource struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

type pageOrder struct {
	Delay        string       `json:"delay"`
	Summary      []string     `json:"summary"` // the output that sets it apart
	Schedule     string       `json:"schedule"`
	End          trace.End    `json:"end"`
	Ending       string       `json:"ending"`
	WaitingTitle string       `json:"waitingTitle"`
	Stderr       []string     `json:"stderr"`
	Steps        []pageStep   `json:"steps"`
	Waiting      []trace.Task `json:"waiting"`
}

type pageStep struct {
	trace.Step
	Index   int      `json:"index"`
	Reasons []string `json:"reasons,omitempty"` // why it runs here and not something else
}

// HTML writes a page that steps through each order. It needs no network, and its content security
// policy allows only its own script and style, as a VS Code webview expects.
func HTML(w io.Writer, report *trace.Report, files fs.FS, options Options) error {
	page, err := template.ParseFS(assets, "page/index.html")
	if err != nil {
		return err
	}
	style, script := asset("style.css"), asset("model.js")+asset("source.js")+asset("panels.js")+asset("controls.js")
	return page.Execute(w, map[string]any{
		"Name":    options.name(options.File),
		"Witness": report.Witness,
		"Policy":  fmt.Sprintf("default-src 'none'; style-src %s; script-src %s", digest(style), digest(script)),
		"Style":   template.CSS(style),
		"Script":  template.JS(script),
		"Data":    dataOf(report, files, options),
	})
}

func asset(name string) string {
	text, err := assets.ReadFile("page/" + name)
	if err != nil {
		panic(err) // it is embedded
	}
	return string(text)
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

func dataOf(report *trace.Report, files fs.FS, options Options) pageData {
	data := pageData{
		File: options.File, Node: report.Node, Headline: headline(report), Coverage: coverage(report),
		Complete: report.Complete, Orders: []pageOrder{}, Sources: map[string]pageSource{},
	}
	include := func(file string) {
		if _, done := data.Sources[file]; !done && file != "" {
			data.Sources[file] = pageSource{options.name(file), sourceOf(files, file)}
		}
	}
	include(options.File)
	for _, b := range outlineOf(report.Orders).branches {
		for _, s := range b.Steps {
			include(s.File)
		}
		for _, task := range b.Waiting {
			include(task.File)
		}
		data.Orders = append(data.Orders, pageOrderOf(b, options))
	}
	return data
}

func pageOrderOf(b branch, options Options) pageOrder {
	order := pageOrder{
		Delay: delay(b.Order), Summary: foldLines(printed(b.middle)), Schedule: b.Schedule, End: b.End,
		Ending: ending(b.Order), WaitingTitle: waitingTitle(b.Order), Stderr: b.Stderr, Waiting: b.Waiting,
	}
	reasons := b.reasons
	for _, s := range shownSteps(b.Order) {
		shown := pageStep{Step: s.Step, Index: s.index}
		for ; len(reasons) > 0 && reasons[0].Step <= s.index; reasons = reasons[1:] {
			shown.Reasons = append(shown.Reasons, options.reason(reasons[0]))
		}
		order.Steps = append(order.Steps, shown)
	}
	return order
}
