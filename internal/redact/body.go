package redact

import (
	"errors"
	"io"
	"regexp"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

var (
	address = regexp.MustCompile(`\b[a-z][a-z0-9+]*://[^\s"'<>\\]+|/[^\s"'<>\\?]*\?[^\s"'<>\\]+`)
	// position ends an address in a stack, and is no part of its last parameter.
	position = regexp.MustCompile(`(:\d+:\d+)?\)?$`)
	scheme   = regexp.MustCompile(`\b(Bearer|Basic) (?:[\w.~+/-]{12,}|[\w.~+/-]*\d[\w.~+/-]*)=*`)
	// label is the name in `name: value`, `"name": "value"` or `name=value`. A quotation may have been cut short.
	label     = regexp.MustCompile(`([A-Za-z_][\w-]*)(?:\\?["'])?(?:\s*:\s*|=|\s+=\s*)`)
	labelled  = regexp.MustCompile(`^(?:"((?:[^"\\]|\\.)*)|'([^']*)|\\"([^\\]*)|(?:Bearer |Basic )?([^\s,;&"'(){}\[\]<>]+))`)
	formPart  = regexp.MustCompile(`(?i)(; name="([^"]*)"[^\r\n]*\r?\n(?:[^\r\n]+\r?\n)*\r?\n)([^\r\n]*)`)
	htmlField = regexp.MustCompile(`(?i)(<(?:input|meta)\b[^>]*?\bname=["']([^"']*)["'][^>]*?\b(?:value|content)=["'])([^"']*)`)
	formBody  = regexp.MustCompile(`^[\w.%\[\]+-]+=\S*$`)
)

// Body redacts what a request or response carried, going by what it looks like, since its declared type is often wrong.
func Body(body string) string {
	if clean, ok := JSON(body); ok {
		return clean
	}
	if formBody.MatchString(body) {
		return depth(0).form(body)
	}
	for _, field := range []*regexp.Regexp{formPart, htmlField} {
		body = replaceGroups(field, body, func(groups []string) string {
			if IsSecret(groups[2], groups[3]) {
				return groups[1] + Mark
			}
			return groups[0]
		})
	}
	return Text(body)
}

// Text redacts free text, such as a console line: its addresses, and values that follow a credential's name.
func Text(text string) string { return depth(0).text(text) }

func (d depth) text(text string) string {
	if strings.Contains(text, "/") && strings.ContainsAny(text, "@=") {
		text = address.ReplaceAllStringFunc(text, func(found string) string {
			end := position.FindString(found)
			return d.url(strings.TrimSuffix(found, end)) + end
		})
	}
	if strings.Contains(text, "Bearer ") || strings.Contains(text, "Basic ") {
		text = replaceGroups(scheme, text, func(groups []string) string {
			credential := groups[0][len(groups[1]):]
			if credential == strings.ToLower(credential) && !strings.ContainsAny(credential, "0123456789=_") {
				return groups[0] // A word, as in "Basic authentication".
			}
			return groups[1] + " " + Mark
		})
	}
	if strings.ContainsAny(text, ":=") {
		text = byLabel(text)
	}
	return byShape(text)
}

func byLabel(text string) string {
	var out strings.Builder
	done := 0
	for _, at := range label.FindAllStringSubmatchIndex(text, -1) {
		name, rest := text[at[2]:at[3]], text[at[1]:]
		isVerdict := text[at[0]:at[1]] == "PASS: " && (at[0] == 0 || text[at[0]-1] == '\n')
		if at[0] < done || isVerdict || !mayBeSecret(name) {
			continue
		}
		groups := labelled.FindStringSubmatchIndex(rest)
		for i := 2; i < len(groups); i += 2 {
			if from, to := groups[i], groups[i+1]; from >= 0 && IsSecret(name, rest[from:to]) && !isHarmless(rest[from:to]) {
				out.WriteString(text[done:at[1]+from] + Mark)
				done = at[1] + to
			}
		}
	}
	return out.String() + text[done:]
}

// isHarmless reports whether a value says only that there is no credential, or has been redacted already.
func isHarmless(value string) bool {
	switch value {
	case "null", "undefined", "true", "false":
		return true
	}
	return strings.HasPrefix(value, Mark)
}

// JSON redacts JSON objects and arrays, one or several, and reports whether that is what the text holds. Everything
// within a credential goes, as does the value of a {"name": ..., "value": ...} pair that names one.
func JSON(text string) (string, bool) { return depth(0).json(text) }

func (d depth) json(text string) (string, bool) {
	if start := strings.TrimLeft(text, " \t\r\n"); !strings.HasPrefix(start, "{") && !strings.HasPrefix(start, "[") {
		return text, false
	}
	decoder := jsontext.NewDecoder(strings.NewReader(text), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	var out strings.Builder
	done := 0
	scopes := []scope{{}}
	for {
		before := int(decoder.InputOffset())
		within, length := decoder.StackIndex(decoder.StackDepth())
		token, err := decoder.ReadToken()
		if err != nil {
			return out.String() + text[done:], errors.Is(err, io.EOF)
		}
		here := &scopes[len(scopes)-1]
		switch kind := token.Kind(); {
		case kind == '{' || kind == '[':
			scopes = append(scopes, here.enter(kind))
		case kind == '}' || kind == ']':
			scopes = scopes[:len(scopes)-1]
		case within == '{' && length%2 == 0:
			here.member = token.String()
		case kind == '"' || kind == '0':
			value := token.String()
			if clean := here.redact(value, kind, d); clean != value {
				end := int(decoder.InputOffset())
				start := end - len(strings.TrimLeft(text[before:end], " \t\r\n,:"))
				quoted, _ := jsontext.AppendQuote(nil, clean) // Invalid UTF-8 is replaced, which will do.
				out.WriteString(text[done:start] + string(quoted))
				done = end
			}
		}
	}
}

// scope is an object or array that is being read.
type scope struct {
	// member is the name of the value being read, and pair the object's own name member.
	member, pair string
	isSecret     bool
}

// enter gives an array its member's name. A session or auth object is mostly not secret, so its members go by their own names.
func (s *scope) enter(kind jsontext.Kind) scope {
	if kind == '[' {
		return scope{member: s.member, isSecret: s.isSecret}
	}
	return scope{isSecret: s.isSecret || endsAsSecret(wordsOf(s.member))}
}

func (s *scope) redact(value string, kind jsontext.Kind, d depth) string {
	switch {
	case s.isSecret && value != "":
		return Mark
	case s.member == "value" && s.pair != "" && kind == '"':
		return Header(s.pair, value)
	case IsSecret(s.member, value):
		return Mark
	case s.member == "name" || s.member == "key":
		s.pair = value
	}
	return d.inner(value)
}
