package host

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/dop251/goja"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

func init() {
	natives["bytes"] = func(r *Realm) any {
		return map[string]any{
			"encode": func(text goja.Value, encoding string) goja.ArrayBuffer {
				return r.VM.NewArrayBuffer(encodeText(text.ToString().(goja.String), encoding))
			},
			"decode":      decodeBytes,
			"compare":     bytes.Compare,
			"indexOf":     bytes.Index,
			"lastIndexOf": bytes.LastIndex,
			"isUtf8":      utf8.Valid,
			"decoder":     newStreamDecoder,
			"detach":      goja.ArrayBuffer.Detach,
		}
	}
}

// encodeText gives the bytes of a string in one of Buffer's encodings.
func encodeText(text goja.String, encoding string) []byte {
	var data []byte
	switch encoding {
	case "utf8":
		data = []byte(text.String())
	case "hex":
		data, _ = hex.DecodeString(text.String()) // Node, too, keeps what precedes a bad digit
	case "base64", "base64url":
		digits, _, _ := strings.Cut(text.String(), "=")
		data, _ = base64.RawStdEncoding.DecodeString(strings.Map(base64Digit, digits)) // and drops a lone last digit
	case "utf16le":
		for i := range text.Length() {
			data = binary.LittleEndian.AppendUint16(data, text.CharAt(i))
		}
	default:
		for i := range text.Length() {
			data = append(data, byte(text.CharAt(i)))
		}
	}
	return data
}

// base64Digit reads both alphabets and skips everything else, as Buffer does.
func base64Digit(r rune) rune {
	switch {
	case r == '-':
		return '+'
	case r == '_':
		return '/'
	case r == '+', r == '/', 'A' <= r && r <= 'Z', 'a' <= r && r <= 'z', '0' <= r && r <= '9':
		return r
	}
	return -1
}

// decodeBytes is the reverse of encodeText. It gives a Go string, or a goja.String where lone surrogates may occur.
func decodeBytes(data []byte, encoding string) (any, error) {
	switch encoding {
	case "utf8":
		return unicode.UTF8.NewDecoder().String(string(data))
	case "hex":
		return hex.EncodeToString(data), nil
	case "base64":
		return base64.StdEncoding.EncodeToString(data), nil
	case "base64url":
		return base64.RawURLEncoding.EncodeToString(data), nil
	case "utf16le":
		units := make([]uint16, len(data)/2)
		_, err := binary.Decode(data, binary.LittleEndian, units)
		return goja.StringFromUTF16(units), err
	}
	units := make([]uint16, len(data))
	for i, b := range data {
		if encoding == "ascii" {
			b &= 0x7f
		}
		units[i] = uint16(b)
	}
	return goja.StringFromUTF16(units), nil
}

// streamDecoder turns chunks into text, and holds back a character that is cut in two.
type streamDecoder struct {
	Name string

	decoder transform.Transformer
	held    []byte
}

// newStreamDecoder takes a label of the Encoding Standard, and gives null for an unknown one.
func newStreamDecoder(label string) *streamDecoder {
	encoding, err := htmlindex.Get(label)
	if err != nil {
		return nil
	}
	name, _ := htmlindex.Name(encoding) // what Get returns has a name
	return &streamDecoder{Name: name, decoder: encoding.NewDecoder()}
}

// Write returns the text that the chunk completes. After the last chunk the decoder starts afresh.
func (d *streamDecoder) Write(chunk []byte, last bool) (string, error) {
	input := append(d.held, chunk...)
	text := make([]byte, utf8.UTFMax*len(input))
	written, read, err := d.decoder.Transform(text, input, last)
	if err != nil && !errors.Is(err, transform.ErrShortSrc) {
		return "", err
	}
	d.held = input[read:]
	if last {
		d.decoder.Reset()
	}
	return string(text[:written]), nil
}
