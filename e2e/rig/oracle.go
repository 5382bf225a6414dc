package rig

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	wordPattern  = regexp.MustCompile(`[\p{L}\p{N}]+`)
	quoted       = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)
	snapshotLine = regexp.MustCompile(`(?m)^ *- (\w*) ?("(?:[^"\\]|\\.)*")?(.*)$`)
	urlAttribute = regexp.MustCompile(`\[url="[^"]*"\]`)
)

// Coverage is how a whole snapshot compares with what Chrome has drawn, and with its accessibility tree.
type Coverage struct {
	// Total counts the visible words and controls.
	Total int
	// Lost are those that the snapshot lacks, and Hidden are its words that Chrome neither draws nor exposes.
	Lost, Hidden []string
}

// Add sums up several pages.
func (c *Coverage) Add(other Coverage) {
	c.Total, c.Lost, c.Hidden = c.Total+other.Total, append(c.Lost, other.Lost...), append(c.Hidden, other.Hidden...)
}

// IsEnough reports whether the snapshot holds 99.5% of what is visible, and nothing that is hidden.
func (c Coverage) IsEnough() bool {
	return c.Total > 0 && len(c.Lost)*200 <= c.Total && len(c.Hidden) == 0
}

func (c Coverage) String() string {
	return fmt.Sprintf("%d of %d words and controls; lost %q; hidden %q", c.Total-len(c.Lost), c.Total, c.Lost, c.Hidden)
}

// Coverage compares the page at a moment when it is still. It sees the frames that share the top one's process.
func (a *Agent) Coverage() (coverage Coverage) {
	a.t.Helper()
	var snapshot string
	var drawn drawnText
	var tree accessibilityTree
	Eventually(a.t, "a page that is still", func() bool {
		snapshot = a.wholeSnapshot()
		drawn, tree = a.Page.drawnText(), a.Page.accessibilityTree()
		return snapshot == a.wholeSnapshot()
	})

	var told, claimed []string
	controls := map[Control]int{}
	for _, line := range snapshotLine.FindAllStringSubmatch(snapshot, -1) {
		role, name, rest := line[1], unquote(line[2]), urlAttribute.ReplaceAllString(line[3], "")
		if strings.Contains(rest, "[unlabelled]") {
			told, name = append(told, name), "" // A guess, and marked as one.
		}
		texts := []string{name}
		for _, text := range quoted.FindAllString(rest, -1) {
			texts = append(texts, unquote(text))
		}
		told, claimed = append(told, texts...), append(claimed, texts...)
		controls[Control{role, lettersOf(name)}]++
	}

	coverage.Total, coverage.Lost = lostWords(drawn.visible, strings.ToLower(strings.Join(told, "\n")))
	for i, control := range tree.controls {
		if drawn.unseen[tree.elements[i]] {
			continue
		}
		coverage.Total++
		key := Control{control.Role, lettersOf(control.Name)}
		if controls[key] == 0 && key.Role == "link" {
			key.Role = "generic" // Chrome calls an anchor without an address a link, if it has a handler.
		}
		if controls[key]--; controls[key] < 0 {
			coverage.Lost = append(coverage.Lost, control.String())
		}
	}
	known := lettersOf(strings.Join(slices.Concat(drawn.laidOut, tree.texts), ""))
	for _, word := range wordPattern.FindAllString(strings.ToLower(strings.Join(claimed, "\n")), -1) {
		if !strings.Contains(known, word) {
			coverage.Hidden = append(coverage.Hidden, word)
		}
	}
	return coverage
}

// lostWords counts each word as often as it is drawn. One at the end of a text node may be a part of a longer word.
func lostWords(texts []string, told string) (total int, lost []string) {
	whole, used := map[string]int{}, map[string]int{}
	for _, word := range wordPattern.FindAllString(told, -1) {
		whole[word]++
	}
	for _, text := range texts {
		text = strings.ToLower(text)
		for _, at := range wordPattern.FindAllStringIndex(text, -1) {
			word := text[at[0]:at[1]]
			total++
			used[word]++
			mayBeJoined := at[0] == 0 || at[1] == len(text)
			if used[word] > whole[word] && (!mayBeJoined || used[word] > strings.Count(told, word)) {
				lost = append(lost, word)
			}
		}
	}
	return total, lost
}

func (a *Agent) wholeSnapshot() string {
	a.t.Helper()
	path := filepath.Join(a.Dir, ".offstage", "whole.txt")
	a.OK("browser_snapshot", Args{"filePath": "whole.txt"})
	text, err := os.ReadFile(path)
	Must(a.t, err)
	Must(a.t, os.Remove(path))
	return string(text)
}

func unquote(text string) string {
	plain, _ := strconv.Unquote(text)
	return plain
}

func lettersOf(text string) string {
	return strings.Join(wordPattern.FindAllString(strings.ToLower(text), -1), "")
}
