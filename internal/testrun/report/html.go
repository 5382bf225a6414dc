package report

import (
	"bytes"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"maps"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/go-json-experiment/json"

	"offstage/internal/files"
	"offstage/internal/page/target"
	"offstage/internal/reply"
)

//go:embed pages.tmpl style.css
var sources embed.FS

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"duration": duration,
		"count":    reply.Count,
		"lower":    func(text any) string { return strings.ToLower(fmt.Sprint(text)) },
		"date":     func(t time.Time) string { return t.UTC().Format("2 Jan 2006, 15:04:05 UTC") },
		"json":     compact,
		"next":     func(i int) int { return i + 1 },
	}).ParseFS(sources, "*"))
})

// page is a report with its pictures at hand.
type page struct {
	*Report
	dir      *os.Root
	embedded map[string]bool
}

// picture has no Source if the page holds it already.
type picture struct {
	ID     string
	Source template.URL
}

func (r *Report) html(dir string) ([]byte, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	var out bytes.Buffer
	err = templates().ExecuteTemplate(&out, "report", page{r, root, map[string]bool{}})
	return out.Bytes(), err
}

// Picture is nil for a file that is missing, too large or no picture.
func (p page) Picture(name string) *picture {
	shown := &picture{ID: "picture-" + Slug(name)}
	if p.embedded[name] {
		return shown
	}
	file, err := p.dir.Open(name)
	if err != nil {
		return nil
	}
	defer file.Close()
	data, _ := files.ReadAll(file, maxPictureBytes)
	kind := http.DetectContentType(data)
	if !strings.HasPrefix(kind, "image/") {
		return nil
	}
	p.embedded[name] = true
	shown.Source = template.URL("data:" + kind + ";base64," + base64.StdEncoding.EncodeToString(data))
	return shown
}

// Verb is the entry's tool in plain words.
func (e Entry) Verb() string {
	words := strings.ReplaceAll(strings.TrimPrefix(e.Tool, "browser_"), "_", " ")
	return strings.ToUpper(words[:min(1, len(words))]) + words[min(1, len(words)):]
}

// Terms are the entry's arguments for a person to read. What the call is about comes first, and needs no name.
func (e Entry) Terms() (terms []Fact) {
	for _, name := range slices.Sorted(maps.Keys(e.Args)) {
		switch value := e.Args[name]; name {
		case "tab", "include":
		case "target", "url", "key", "action", "expression":
			terms = slices.Insert(terms, 0, Fact{Value: plainTarget(value)})
		case "fields":
			fields, _ := value.([]any)
			for _, field := range fields {
				given, _ := field.(map[string]any)
				held := given["value"]
				if held == nil {
					held = given["values"]
				}
				terms = append(terms, Fact{plainTarget(given["target"]), plain(held)})
			}
		default:
			terms = append(terms, Fact{name, plain(value)})
		}
	}
	return terms
}

func plainTarget(value any) string {
	if parsed, err := target.Parse(plain(value)); err == nil && parsed.Selector.Name != nil {
		return parsed.Selector.Role + " “" + *parsed.Selector.Name + "”"
	}
	return plain(value)
}

func plain(value any) string {
	switch value.(type) {
	case []any, map[string]any:
		return reply.Clip(compact(value), 200)
	}
	return reply.Clip(fmt.Sprint(value), 200)
}

func compact(value any) string {
	encoded, _ := json.Marshal(value, lenient) // It came from JSON.
	return string(encoded)
}
