// Package sitemap reads the files of https://www.sitemaps.org/protocol.html: XML or plain text, gzipped or not.
package sitemap

import (
	"bytes"
	"compress/gzip"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"offstage/internal/lenient"
	"offstage/internal/reply"
)

// MaxSize is the most that is read of one file, before unpacking and after.
const MaxSize = 10 << 20

// ErrTooLarge is for a file over MaxSize.
var ErrTooLarge = errors.New("it is over the limit of 10 MiB")

// File lists pages or, if it is an index, more sitemaps.
type File struct {
	Pages, Sitemaps []string
}

// Parse returns an error that completes "the sitemap cannot be read: ".
func Parse(data []byte) (File, error) {
	if bytes.HasPrefix(data, []byte("\x1f\x8b")) {
		unpacked, err := gzip.NewReader(bytes.NewReader(data))
		if err == nil {
			data, err = io.ReadAll(io.LimitReader(unpacked, MaxSize+1))
		}
		if err != nil {
			return File{}, fmt.Errorf("its gzip is damaged (%w)", err)
		}
	}
	if len(data) > MaxSize {
		return File{}, ErrTooLarge
	}
	text := bytes.TrimSpace(decode(data))
	if bytes.HasPrefix(text, []byte("<")) {
		return parseXML(text)
	}
	return parseLines(string(text))
}

// decode goes by the bytes. An editor that saves a file in another encoding leaves its declaration as it was.
func decode(data []byte) []byte {
	text, _ := lenient.Bytes(data) // What is not valid is replaced.
	if !utf8.Valid(text) {
		text, _ = charmap.Windows1252.NewDecoder().Bytes(text) // Every byte has a meaning there.
	}
	return text
}

func parseXML(text []byte) (File, error) {
	type entry struct {
		Loc string `xml:"loc"`
	}
	var root struct {
		XMLName  xml.Name
		Pages    []entry `xml:"url"`
		Sitemaps []entry `xml:"sitemap"`
	}
	decoder := xml.NewDecoder(bytes.NewReader(text))
	// An unescaped & in an address is the commonest slip, and has one meaning.
	decoder.Strict = false
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	err := decoder.Decode(&root)
	if name := root.XMLName.Local; name != "" && name != "urlset" && name != "sitemapindex" {
		return File{}, fmt.Errorf("it begins with the element %s, not urlset or sitemapindex", reply.Quote(name, 40))
	}
	if err != nil {
		return File{}, fmt.Errorf("it is not whole XML: %s", reply.Quote(err.Error(), 120))
	}
	addresses := func(entries []entry) (list []string) {
		for _, e := range entries {
			if address := strings.TrimSpace(e.Loc); address != "" {
				list = append(list, address)
			}
		}
		return list
	}
	return File{Pages: addresses(root.Pages), Sitemaps: addresses(root.Sitemaps)}, nil
}

func parseLines(text string) (f File, err error) {
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n") {
		line = strings.TrimSpace(line)
		switch lower := strings.ToLower(line); {
		case strings.HasPrefix(lower, "http://"), strings.HasPrefix(lower, "https://"):
			f.Pages = append(f.Pages, line)
		case line != "" && !strings.HasPrefix(line, "#"):
			return File{}, fmt.Errorf("it is not XML, and line %d, %s, is not an address", i+1, reply.Quote(line, 60))
		}
	}
	return f, nil
}
