package walk

import (
	"bytes"
	"io"
	"io/fs"
	"path"
	"regexp"
	"strings"
	"sync"
)

// Kind is what a file is to the linter.
type Kind int

// The kinds of file.
const (
	Other Kind = iota
	Source
	Minified
)

// sampleSize is how much of a file is read to tell its kind.
const sampleSize = 16 << 10

var nodeShebang = regexp.MustCompile(`^(?:\x{FEFF})?#![^\r\n]*[/ \t](?:node|nodejs|tsx|ts-node)(?:\s|$)`)

// Classify tells a file's kind from its name and its first bytes. A file with a source
// extension that cannot be read counts as source, so that checking it reports why.
func Classify(files fs.FS, name string) Kind {
	base := strings.ToLower(path.Base(name))
	extension := path.Ext(base)
	stem := strings.TrimSuffix(base, extension)
	switch extension {
	case ".ts", ".cts", ".mts":
		if strings.HasSuffix(stem, ".d") {
			return Other
		}
		return Source
	case ".jsx", ".tsx":
		return Source
	case ".js", ".cjs", ".mjs":
		if strings.HasSuffix(stem, ".min") || strings.HasSuffix(stem, "-min") || sample(files, name, isMinified) {
			return Minified
		}
		return Source
	case "":
		if sample(files, name, nodeShebang.Match) {
			return Source
		}
	}
	return Other
}

func sample(files fs.FS, name string, test func([]byte) bool) bool {
	file, err := files.Open(name)
	if err != nil {
		return false
	}
	defer file.Close()
	buffer := buffers.Get().(*[sampleSize]byte)
	defer buffers.Put(buffer)
	n, _ := io.ReadFull(file, buffer[:]) // a short file is the usual case
	return test(buffer[:n])
}

var buffers = sync.Pool{New: func() any { return new([sampleSize]byte) }}

// isMinified reports whether more of the text lies in long lines of dense statements than in short lines.
// A long string or table counts for neither, as bundles and code written by hand both have them.
func isMinified(text []byte) bool {
	dense, plain := 0, 0
	for line := range bytes.Lines(text) {
		if len(line) < 500 || bytes.Count(line, []byte("\r")) > 1 {
			plain += len(line)
			continue
		}
		statements := bytes.Count(line, []byte(";")) + bytes.Count(line, []byte("){"))
		if statements > len(line)/200 && bytes.Count(line, []byte(" ")) < len(line)/12 {
			dense += len(line)
		}
	}
	return dense > plain
}
