package sitemap

import (
	"bytes"
	"compress/gzip"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const (
	page   = "https://site.test/café?a=1&b=2"
	sample = `<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:image="http://www.google.com/schemas/sitemap-image/1.1">
	<url><loc> https://site.test/café?a=1&amp;b=2 </loc><image:image><image:loc>https://site.test/a.png</image:loc></image:image></url>
</urlset>`
)

func packed(text string) string {
	var out bytes.Buffer
	packer := gzip.NewWriter(&out)
	_, _ = packer.Write([]byte(text))
	_ = packer.Close()
	return out.String()
}

func TestFormsOfOneSitemap(t *testing.T) {
	wide, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(sample)
	for name, text := range map[string]string{
		"plain": sample, "gzip": packed(sample), "UTF-16": wide, "a mark and a blank line": "\ufeff\r\n" + sample,
		"Latin-1":          strings.NewReplacer("é", "\xe9", "UTF-8", "ISO-8859-1").Replace(sample),
		"a bare ampersand": strings.ReplaceAll(sample, "&amp;", "&"),
		"CDATA":            "<urlset><url><loc><![CDATA[" + page + "]]></loc></url></urlset>", "text": "\r\n" + page + " \r\n",
	} {
		if file, err := Parse([]byte(text)); err != nil || !slices.Equal(file.Pages, []string{page}) {
			t.Errorf("%s: got %q, %v", name, file, err)
		}
	}
}

func TestWhatIsNoSitemapIsNamed(t *testing.T) {
	for says, text := range map[string]string{
		`the element "html"`: "<!doctype html><html><body>App", "not whole XML": sample[:len(sample)-12], "line 2": page + "\nNot found",
		"gzip is damaged": packed(sample)[:40], "10 MiB": packed(strings.Repeat(" ", MaxSize+1)),
	} {
		if _, err := Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%s: got %v", says, err)
		}
	}
}
