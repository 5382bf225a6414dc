// Package unread words what a person can see but the DOM does not hold, and what an agent can do instead. Snapshots,
// searches and reads all say it alike.
package unread

import (
	"fmt"
	"strconv"
	"strings"

	"offstage/internal/page/target"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

const maxListedPages = 10

// Medium describes something that has no text in the DOM. It follows "This is".
func Medium(medium wire.Medium) string {
	switch medium {
	case wire.PDF:
		return "a PDF; browser_read gives its text by page, and browser_find searches it"
	case wire.Image:
		return "an image, with no text to read; browser_screenshot shows it"
	case wire.Video:
		return "a video or sound, with no text to read; browser_screenshot shows one frame, and browser_capture several"
	case wire.Canvas:
		return "drawn on a canvas, whose content cannot be read; browser_screenshot shows it, and browser_click takes x and y"
	}
	return ""
}

// Remark is Medium as a sentence, or nothing for a page of text.
func Remark(medium wire.Medium) string {
	if medium == "" {
		return ""
	}
	return "This is " + Medium(medium) + "."
}

// Partial names the editors and grids that keep only some of their lines or columns in the page.
func Partial(elements []target.Element) string {
	var lines []string
	for _, element := range elements {
		wording := "Only some lines of %s, or parts of a long one, are in the page. Scroll it, or expand that line, for the rest."
		if element.Role == "table" || strings.HasSuffix(element.Role, "grid") {
			wording = "Only some lines of %s, or some of its columns, are in the page. Scroll it, or use browser_read format=table."
		}
		if element.Control == "" {
			element.Tag, element.Name = strings.Replace(element.Role, "generic", "editor", 1), "" // Its name is only its first lines.
		}
		lines = append(lines, fmt.Sprintf(wording, element))
	}
	return reply.Lines(lines...)
}

// InPDF says which pages gave no text, or only what is stamped on a picture.
func InPDF(text wire.PDFText) string {
	var blank []string
	for i, page := range text.Pages {
		if page == "" {
			blank = append(blank, strconv.Itoa(i+1))
		}
	}
	var scanned, rest string
	switch {
	case len(blank) == text.Total:
		scanned = fmt.Sprintf("This PDF of %s has no text, so it is scanned or only pictures. browser_screenshot shows it.", reply.Count(text.Total, "page"))
	case len(blank) > maxListedPages:
		scanned = fmt.Sprintf("%d pages of the PDF have no text, so they are scanned or blank. browser_screenshot shows them.", len(blank))
	case len(blank) > 0:
		scanned = "These pages of the PDF have no text, so they are scanned or blank: " + strings.Join(blank, ", ") + "."
	}
	if len(text.Pages) < text.Total {
		rest = fmt.Sprintf("Only the first %d of the PDF's %d pages have been read so far. Repeat the call to read on.", len(text.Pages), text.Total)
	}
	return reply.Lines(scanned, stamped(text.Pictures), rest)
}

func stamped(pages []int) string {
	if len(pages) == 0 {
		return ""
	}
	var numbers []string
	for _, page := range pages[:min(len(pages), maxListedPages)] {
		numbers = append(numbers, strconv.Itoa(page))
	}
	list := strings.Join(numbers, ", ")
	if more := len(pages) - len(numbers); more > 0 {
		list += fmt.Sprintf(" and %d more", more)
	}
	return "These pages of the PDF are scanned or mostly a picture, whose words are not read: " + list + ". browser_screenshot shows them."
}
