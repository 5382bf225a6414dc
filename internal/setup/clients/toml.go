package clients

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// These edits change lines, which keeps the comments. Each result is parsed to see that nothing else has changed.

var (
	tableHeading = regexp.MustCompile(`^\s*\[`)
	ourHeading   = regexp.MustCompile(`^\s*\[\s*mcp_servers\s*\.\s*["']?offstage["']?\s*([].])`)
	commandLine  = regexp.MustCompile(`^(\s*command\s*=\s*)("(\\.|[^"\\])*"|'[^']*')`)
	remarkLine   = regexp.MustCompile(`^\s*(#|$)`)

	errTOMLForm = errors.New("it declares its servers in a form that cannot be edited line by line")
)

// tomlEntry relies on a string in JSON being one in TOML too.
func tomlEntry(binary string) string { return "[mcp_servers.offstage]\ncommand = " + encode(binary) }

func addToTOML(text, binary string) (string, error) {
	_, command, err := parseTOML(text)
	if err != nil || command == binary {
		return text, err
	}
	edited := editOurLines(text, func(line string, isMainTable bool) string {
		switch start := commandLine.FindStringSubmatch(line); {
		case !takesOurFlags(command):
			return keepRemark(line, isMainTable)
		case isMainTable && start != nil:
			return start[1] + encode(binary) + line[len(start[0]):]
		}
		return line
	})
	if !takesOurFlags(command) {
		if edited = strings.TrimSuffix(edited, "\n") + "\n\n"; strings.TrimSpace(edited) == "" {
			edited = ""
		}
		edited += tomlEntry(binary) + "\n"
	}
	return edited, checkTOML(text, edited, binary)
}

func removeFromTOML(text string, isOurs func(command string) bool) (string, error) {
	if _, command, err := parseTOML(text); err != nil || command == "" || !isOurs(command) {
		return text, err
	}
	edited := editOurLines(text, keepRemark)
	if strings.HasSuffix(edited, "\n\n") && !strings.HasSuffix(text, "\n\n") {
		edited = strings.TrimSuffix(edited, "\n")
	}
	return edited, checkTOML(text, edited, "")
}

func keepRemark(line string, _ bool) string {
	if remarkLine.MatchString(line) {
		return line
	}
	return ""
}

// editOurLines passes each line of our table, and of those below it, through edit.
func editOurLines(text string, edit func(line string, isMainTable bool) string) string {
	var edited strings.Builder
	var heading []string
	for line := range strings.Lines(text) {
		if tableHeading.MatchString(line) {
			heading = ourHeading.FindStringSubmatch(line)
		}
		if heading != nil {
			line = edit(line, heading[1] == "]")
		}
		edited.WriteString(line)
	}
	return edited.String()
}

// parseTOML returns all that a file holds but our entry, and that entry's command.
func parseTOML(text string) (others map[string]any, command string, err error) {
	others = map[string]any{}
	if err := toml.Unmarshal([]byte(text), &others); err != nil {
		if located, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ := located.Position()
			return nil, "", fmt.Errorf("it is not TOML, from line %d on", line)
		}
		return nil, "", errors.New("it is not TOML")
	}
	servers, isTable := others["mcp_servers"].(map[string]any)
	entry, _ := servers[serverName].(map[string]any)
	command, _ = entry["command"].(string)
	if delete(servers, serverName); isTable && len(servers) == 0 {
		delete(others, "mcp_servers")
	}
	return others, command, nil
}

func checkTOML(text, edited, wantCommand string) error {
	before, _, _ := parseTOML(text)
	if after, command, err := parseTOML(edited); err != nil || command != wantCommand || !reflect.DeepEqual(before, after) {
		return errTOMLForm
	}
	return nil
}
