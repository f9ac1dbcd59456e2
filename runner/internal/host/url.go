package host

import "github.com/nlnwa/whatwg-url/url"

// Scripts get the parser's own URL object, and call its getters and setters.
func init() {
	natives["url"] = func(*Realm) any {
		return map[string]any{"parse": url.Parse, "resolve": url.ParseRef}
	}
}
