package host

import (
	"bytes"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"errors"
	"hash/crc32"
	"io"

	"github.com/andybalholm/brotli"
	"github.com/dop251/goja"
)

// maxInflated bounds what a small input can expand to.
const maxInflated = 64 << 20

var gzipMagic = []byte{0x1f, 0x8b}

func init() {
	natives["zlib"] = func(r *Realm) any {
		return map[string]any{
			"compress": func(format string, level int, runs [][]byte, finish bool) (goja.ArrayBuffer, error) {
				if r.Invent(CompressedBytes) > 0 && finish {
					runs = append(runs, nil) // one more flush gives other bytes for the same content
				}
				output, err := compress(format, level, runs, finish)
				return r.VM.NewArrayBuffer(output), err
			},
			"decompress": func(format string, input []byte) map[string]any {
				output, err := decompress(format, input)
				return map[string]any{"output": r.VM.NewArrayBuffer(output), "fault": faultOf(err)}
			},
			"crc32": func(seed uint32, data []byte) uint32 { return crc32.Update(seed, crc32.IEEETable, data) },
		}
	}
}

type compressor interface {
	io.WriteCloser
	Flush() error
}

func newCompressor(format string, level int, output io.Writer) (compressor, error) {
	switch format {
	case "gzip":
		return gzip.NewWriterLevel(output, level)
	case "zlib":
		return zlib.NewWriterLevel(output, level)
	case "raw":
		return flate.NewWriter(output, level)
	}
	return brotli.NewWriter(output), nil
}

// compress returns the output so far for runs of input with a flush after each but the last. It keeps
// no state between calls, since a compressor's tables would be part of every state the explorer compares.
func compress(format string, level int, runs [][]byte, finish bool) ([]byte, error) {
	var output bytes.Buffer
	writer, err := newCompressor(format, level, &output)
	for i := 0; i < len(runs) && err == nil; i++ {
		if _, err = writer.Write(runs[i]); err == nil && i < len(runs)-1 {
			err = writer.Flush()
		}
	}
	if err == nil && finish {
		err = writer.Close()
	}
	return output.Bytes(), err
}

var errInflatedTooFar = errors.New("too much output")

// decompress returns as much as can be read, also beside an error. The format "either" is gzip or zlib.
func decompress(format string, input []byte) ([]byte, error) {
	var output bytes.Buffer
	source := bytes.NewReader(input)
	for {
		looksGzip := bytes.HasPrefix(gzipMagic, input[len(input)-source.Len():][:min(2, source.Len())])
		reader, err := newDecompressor(format, source, looksGzip)
		if err == nil {
			_, err = io.Copy(&output, io.LimitReader(reader, int64(maxInflated+1-output.Len())))
		}
		if output.Len() > maxInflated {
			return nil, errInflatedTooFar
		}
		// Another gzip member may follow. Like Node, stop at padding, and at anything after other formats.
		if _, isGzip := reader.(*gzip.Reader); err != nil || !isGzip || source.Len() == 0 || input[len(input)-source.Len()] == 0 {
			return output.Bytes(), err
		}
	}
}

func newDecompressor(format string, source io.Reader, looksGzip bool) (io.Reader, error) {
	switch {
	case format == "raw":
		return flate.NewReader(source), nil
	case format == "brotli":
		return brotli.NewReader(source), nil
	case format == "zlib", format == "either" && !looksGzip:
		return zlib.NewReader(source)
	case !looksGzip:
		return nil, gzip.ErrHeader
	}
	reader, err := gzip.NewReader(source)
	if err == nil {
		reader.Multistream(false)
	}
	return reader, err
}

// faultOf names the kind of a decompression error for js/internal/zlib/codec.js.
func faultOf(err error) string {
	switch {
	case err == nil:
		return ""
	case errors.Is(err, errInflatedTooFar):
		return "huge"
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return "short"
	case errors.Is(err, gzip.ErrHeader), errors.Is(err, zlib.ErrHeader):
		return "header"
	case errors.Is(err, gzip.ErrChecksum), errors.Is(err, zlib.ErrChecksum):
		return "checksum"
	}
	return "corrupt"
}
