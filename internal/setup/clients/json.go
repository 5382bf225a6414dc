package clients

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// These edits keep every other byte of a file, which may have comments and trailing commas.

// maxNesting keeps the parser, which calls itself for each level, within its stack.
const maxNesting = 100_000

var firstIndent = regexp.MustCompile(`(?m)^([ \t]+)"`)

func addToJSON(text, section string, entry server) (string, error) {
	file, root, err := parseJSON(text)
	if err != nil {
		return "", err
	}
	indent := "  "
	if match := firstIndent.FindStringSubmatch(text); match != nil {
		indent = match[1]
	}
	if memberOf(root, section) == nil {
		prepend(root, section, &hujson.Object{}, "", indent)
	}
	servers, isObject := memberOf(root, section).Value.(*hujson.Object)
	if !isObject {
		return "", fmt.Errorf("its %s is not an object", section)
	}

	laidOut := regexp.MustCompile(`(?m)^ +`).ReplaceAllStringFunc(encode(entry), func(spaces string) string { return strings.Repeat(indent, len(spaces)/2) })
	fresh, err := hujson.Parse([]byte(strings.ReplaceAll(laidOut, "\n", "\n"+indent+indent)))
	if err != nil {
		return "", err
	}
	switch old := memberOf(servers, serverName); {
	case old == nil:
		prepend(servers, serverName, fresh.Value, indent, indent)
	case takesOurFlags(commandOf(old)):
		old.Find("/command").Value = hujson.String(entry.Command)
	default:
		old.Value = fresh.Value
	}
	return string(file.Pack()), nil
}

func removeFromJSON(text, section string, isOurs func(command string) bool) (string, error) {
	file, root, err := parseJSON(text)
	if err != nil {
		return "", err
	}
	var servers *hujson.Object
	if value := memberOf(root, section); value != nil {
		servers, _ = value.Value.(*hujson.Object)
	}
	at := indexOf(servers, serverName)
	if at < 0 || !isOurs(commandOf(&servers.Members[at].Value)) {
		return text, nil
	}
	removed := servers.Members[at]
	servers.Members = slices.Delete(servers.Members, at, at+1)
	// Comments above the entry stay, before whatever follows it.
	next := &servers.AfterExtra
	if at < len(servers.Members) {
		next = &servers.Members[at].Name.BeforeExtra
	} else if at > 0 && removed.Value.AfterExtra == nil {
		// Anything after the last value would be followed by a comma.
		*next = slices.Concat(servers.Members[at-1].Value.AfterExtra, *next)
		servers.Members[at-1].Value.AfterExtra = nil
	}
	if comments := bytes.TrimSpace(removed.Name.BeforeExtra); len(comments) > 0 {
		*next = slices.Concat(bytes.TrimRight(removed.Name.BeforeExtra, " \t"), bytes.TrimPrefix(*next, []byte("\n")))
	}
	return string(file.Pack()), nil
}

// parseJSON takes a file that is empty, or has only comments, for an empty object.
func parseJSON(text string) (file hujson.Value, root *hujson.Object, err error) {
	if strings.Count(text, "[")+strings.Count(text, "{") > maxNesting && depthOf(text) > maxNesting {
		return file, nil, errors.New("it is nested too deeply")
	}
	if file, err = hujson.Parse([]byte(text)); err != nil {
		var stillFails error
		if file, stillFails = hujson.Parse([]byte(strings.TrimLeft(text+"\n", "\n") + "{}\n")); stillFails != nil {
			// The parser's own words may quote the file, which can hold other servers' keys.
			return file, nil, fmt.Errorf("it is not JSON, from %s on", regexp.MustCompile(`line \d+`).FindString(err.Error()))
		}
	}
	root, isObject := file.Value.(*hujson.Object)
	if !isObject {
		return file, nil, errors.New("it does not hold an object")
	}
	return file, root, nil
}

// depthOf counts the brackets in strings too, which a real file does not have so many of.
func depthOf(text string) (deepest int) {
	depth := 0
	for _, c := range []byte(text) {
		switch c {
		case '[', '{':
			depth++
			deepest = max(deepest, depth)
		case ']', '}':
			depth--
		}
	}
	return deepest
}

// indexOf finds the last member of that name, which is the one that a client reads.
func indexOf(object *hujson.Object, name string) int {
	if object != nil {
		for at, member := range slices.Backward(object.Members) {
			if member.Name.Value.(hujson.Literal).String() == name {
				return at
			}
		}
	}
	return -1
}

func memberOf(object *hujson.Object, name string) *hujson.Value {
	if at := indexOf(object, name); at >= 0 {
		return &object.Members[at].Value
	}
	return nil
}

func commandOf(entry *hujson.Value) string {
	if command := entry.Find("/command"); command != nil && command.Value.Kind() == '"' {
		return command.Value.(hujson.Literal).String()
	}
	return ""
}

// prepend puts a member first, where it comes between no other and its comments.
func prepend(object *hujson.Object, name string, value hujson.ValueTrimmed, margin, indent string) {
	if len(object.Members) == 0 && !bytes.Contains(object.AfterExtra, []byte("\n")) {
		object.AfterExtra = append(object.AfterExtra, "\n"+margin...)
	}
	object.Members = slices.Insert(object.Members, 0, hujson.ObjectMember{
		Name:  hujson.Value{BeforeExtra: hujson.Extra("\n" + margin + indent), Value: hujson.String(name)},
		Value: hujson.Value{BeforeExtra: hujson.Extra(" "), Value: value},
	})
}
