package read

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/files/sheet"
	"offstage/internal/page/target"
	"offstage/internal/redact"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

// Table is a table, a grid or a run of cards. It has all of its rows, whatever page of them its text shows.
type Table struct {
	// Columns are the headings, in order. Several rows of headings are joined by " / ".
	Columns []string `json:"columns"`
	// Rows are keyed by heading. A cell that spans several rows or columns stands in each.
	Rows []sheet.Row `json:"rows"`
	// Links has, for each row, the address of the first link in each cell that has one.
	Links []sheet.Row `json:"links"`
	// Footer has the rows of a tfoot, such as totals.
	Footer []sheet.Row `json:"footer,omitzero"`
	// Element is absent for a table that was read from an address.
	Element *target.Element  `json:"element,omitzero"`
	Others  []target.Element `json:"others,omitzero"`
	// Unread is why rows or columns may be missing.
	Unread string `json:"unread,omitzero"`

	page, pages int
	lines       string
}

// ReadTable returns the table in or around an element or, for nil, the page's largest.
func ReadTable(ctx context.Context, tab *browser.Tab, within *target.Element) (Table, error) {
	frame, ref := placeOf(within)
	found, err := wire.ReadTable.In(ctx, tab, frame, ref)
	return tableOf(frame, found), err
}

func tableOf(frame int, found wire.Table) Table {
	t := Table{Columns: found.Columns, Rows: []sheet.Row{}, Links: []sheet.Row{}, Others: target.InFrame(frame, found.Others), Unread: found.Unread}
	if found.Element != nil {
		t.Element = &target.Element{Frame: frame, Element: *found.Element}
	}
	rowOf := func(cells []wire.Cell) (row, links sheet.Row) {
		for i, cell := range cells {
			row = append(row, sheet.Cell{Column: t.Columns[i], Text: addresses.ReplaceAllStringFunc(cell.Text, redact.URL)})
			if cell.Link != "" {
				links = append(links, sheet.Cell{Column: t.Columns[i], Text: redact.URL(cell.Link)})
			}
		}
		return row, links
	}
	for _, cells := range found.Rows {
		row, links := rowOf(cells)
		t.Rows, t.Links = append(t.Rows, row), append(t.Links, links)
	}
	for _, cells := range found.Footer {
		row, _ := rowOf(cells)
		t.Footer = append(t.Footer, row)
	}
	return t
}

func lineOf(texts []string) string {
	for i, text := range texts {
		texts[i] = strings.ReplaceAll(text, "|", `\|`)
	}
	return "| " + strings.Join(texts, " | ") + " |\n"
}

// Paged returns the table with one page of its text, counted from 1, in a reply of at most limit characters.
func (t Table) Paged(page, limit int) (Table, error) {
	var body strings.Builder
	for _, row := range slices.Concat(t.Rows, t.Footer) {
		body.WriteString(lineOf(row.Texts()))
	}
	head := lineOf(slices.Clone(t.Columns)) + lineOf(slices.Repeat([]string{"---"}, len(t.Columns)))
	pages := split(body.String(), max(limit-framing-len(head)-len(t.Remarks()), framing/4))
	if page > len(pages) {
		return t, fault.New(fault.BadArgs, "page is %d, but the table has %s at this maxChars.", page, reply.Count(len(pages), "page"))
	}
	t.lines, t.page, t.pages = head+pages[page-1], page, len(pages)
	return t, nil
}

// Text gives the rows as Markdown.
func (t Table) Text() string {
	return Content{Body: t.lines, Format: "markdown", Unread: t.Remarks(), Page: t.page, Pages: t.pages}.Text()
}

// Remarks say which table this is, and what it leaves out.
func (t Table) Remarks() string {
	summary := reply.Count(len(t.Rows), "row")
	if t.Element != nil {
		summary += " of " + named(*t.Element)
	}
	if len(t.Footer) > 0 {
		summary += fmt.Sprintf(", and %d in its footer", len(t.Footer))
	}
	lines := []string{summary + "."}
	if t.Unread != "" {
		lines = append(lines, "That is not all of it: "+t.Unread+".")
	}
	if len(t.Others) > 0 {
		var others []string
		for _, other := range t.Others {
			others = append(others, named(other))
		}
		lines = append(lines, "Other tables, to give as target: "+strings.Join(others, ", "))
	}
	return reply.Lines(lines...)
}

// named leaves out a name that is only the element's text.
func named(element target.Element) string {
	if element.Role == "generic" || len(element.Name) > 40 {
		element.Name = ""
	}
	return element.String()
}
