package bench

import (
	"fmt"
	"slices"
	"strings"
)

// raceResults has the rounds that each contender ran of each row.
type raceResults map[raceEntry][]figures

type raceEntry struct{ row, contender string }

func (results raceResults) add(row raceRow, who contender, rounds []figures) {
	entry := raceEntry{row.name, who.name}
	results[entry] = append(results[entry], rounds...)
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

func medianOf(rounds []figures, metric string) float64 {
	values := make([]float64, len(rounds))
	for i, round := range rounds {
		values[i] = round[metric]
	}
	return median(values)
}

var metricUnits = map[string]string{milliseconds: " ms", replyBytes: " B", serverMegabytes: " MB", withRelay: " MB"}

// table is Markdown, with a line for each row that ran.
func (results raceResults) table() string {
	heads := []string{"Work"}
	for _, who := range contenders {
		heads = append(heads, who.title)
	}
	heads = append(heads, "Against the best other", "Target")
	table := markdownLine(heads) + strings.Repeat("|---", len(heads)) + "|\n"
	for _, row := range raceRows {
		for _, line := range row.lines {
			table += results.line(row, line)
		}
	}
	return table
}

func (results raceResults) line(row raceRow, line tableLine) string {
	cells := []string{line.title}
	var medians []float64
	for _, who := range contenders {
		cell := ""
		if rounds := results[raceEntry{row.name, who.name}]; len(rounds) > 0 {
			value := medianOf(rounds, line.metric)
			medians = append(medians, value)
			cell = withCommas(value) + metricUnits[line.metric]
		}
		cells = append(cells, cell)
	}
	if len(medians) == 0 {
		return ""
	}
	// The best peer is known only if all of them ran.
	if len(medians) < len(contenders) {
		return markdownLine(append(cells, "", ""))
	}
	ratio, verdict := slices.Min(medians[1:])/medians[0], ""
	switch {
	case line.target > 0:
		verdict = fmt.Sprintf("%g×", line.target) + missedUnless(ratio >= line.target)
	case line.limit > 0:
		verdict = fmt.Sprintf("Under %g%s", line.limit, metricUnits[line.metric]) + missedUnless(medians[0] < line.limit)
	}
	return markdownLine(append(cells, fmt.Sprintf("%.2f×", ratio), verdict))
}

func missedUnless(isMet bool) string {
	if isMet {
		return ""
	}
	return ": **missed**"
}

func markdownLine(cells []string) string { return "| " + strings.Join(cells, " | ") + " |\n" }

func withCommas(value float64) string {
	digits := fmt.Sprintf("%.0f", value)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}
