package rig

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Shell runs the binary in dir and returns what it printed.
func Shell(t *testing.T, home, dir string, wantStatus int, words ...string) string {
	t.Helper()
	cmd := Command(home, words...)
	cmd.Dir = dir
	output, _ := cmd.CombinedOutput()
	if status := cmd.ProcessState.ExitCode(); status != wantStatus {
		t.Fatalf("offstage %q ended with %d, not %d:\n%s", words, status, wantStatus, output)
	}
	return string(output)
}

// WantText checks that the text holds each of wants.
func WantText(t *testing.T, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Fatalf("%q is not in:\n%s", want, text)
		}
	}
}

// ProcessesWith returns the ids of the processes whose arguments hold the text.
func ProcessesWith(text string) (ids []int) {
	paths, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, path := range paths {
		if arguments, _ := os.ReadFile(path); strings.Contains(string(arguments), text) {
			var id int
			_, _ = fmt.Sscanf(path, "/proc/%d/", &id)
			ids = append(ids, id)
		}
	}
	return ids
}

// ServeHTTP starts a server and returns the last word of each line that it prints: its address, then any token.
func ServeHTTP(t *testing.T, person *Person, lines int, flags ...string) (words []string) {
	server := Command(person.Home, append(flags, "--http=127.0.0.1:0")...)
	server.Dir = t.TempDir()
	stderr, _ := server.StderrPipe()
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = server.Process.Signal(os.Interrupt)
		if rest, _ := io.ReadAll(stderr); server.Wait() != nil {
			t.Errorf("the server ended badly:\n%s", rest)
		}
	})
	for printed := bufio.NewScanner(stderr); len(words) < lines && printed.Scan(); {
		words = append(words, printed.Text()[strings.LastIndex(printed.Text(), " ")+1:])
	}
	return words
}

// Bearer is a transport that sends its token.
type Bearer string

// RoundTrip adds the token.
func (b Bearer) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.Header.Set("Authorization", "Bearer "+string(b))
	return http.DefaultTransport.RoundTrip(request)
}
