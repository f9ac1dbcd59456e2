package host

import "github.com/looplint/looplint/internal/source"

// A failed assert.ok quotes its own call.
func init() {
	natives["sourceLine"] = func(r *Realm) any {
		return func(file string, line int) (string, error) {
			text, err := source.Read(r.Files, file)
			return source.NewLines(text).Text(line), err
		}
	}
}
