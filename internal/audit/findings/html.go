package findings

import (
	"bytes"
	_ "embed" // For the template.
	"html/template"

	"offstage/internal/files"
)

//go:embed report.html
var reportHTML string

var reportTemplate = template.Must(template.New("report").Parse(reportHTML))

// SaveHTML writes the whole report as a page that needs no other file, and runs no script.
func (r *Result) SaveHTML(gate *files.Gate, path string) error {
	var page bytes.Buffer
	if err := reportTemplate.Execute(&page, r); err != nil {
		return err
	}
	return r.write(gate, path, page.Bytes())
}
