package launch

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"offstage/internal/lenient"
)

var errExited = errors.New("it exited")

type object = map[string]any

// pipe is our end of --remote-debugging-pipe: CDP messages, each ended by a NUL. It serves one caller at a time.
type pipe struct {
	requests, answers *os.File
	reader            *bufio.Reader
	lastID            int
	// onEvent, if set, hears each event that is read on the way to an answer.
	onEvent func(message)
}

// message is an answer or, without an ID, an event.
type message struct {
	ID             int
	Method         string
	Params, Result jsontext.Value
	Error          *struct{ Message string }
}

func startWithPipe(cmd *exec.Cmd) (*pipe, error) {
	theirIn, requests, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer func() { _ = theirIn.Close() }()
	answers, theirOut, err := os.Pipe()
	if err != nil {
		_ = requests.Close()
		return nil, err
	}
	defer func() { _ = theirOut.Close() }()

	p := &pipe{requests: requests, answers: answers, reader: bufio.NewReader(answers)}
	Detach(cmd)
	if err = handOver(cmd, theirIn, theirOut); err == nil {
		err = cmd.Start()
	}
	if err != nil {
		p.close()
		return nil, err
	}
	return p, nil
}

func (p *pipe) call(method string, params object, result any) error {
	return p.callIn("", method, params, result)
}

// callIn is call for a tab's session.
func (p *pipe) callIn(session, method string, params object, result any) error {
	id, err := p.send(session, method, params)
	var answer message
	for err == nil && answer.ID != id {
		answer, err = p.next()
	}
	switch {
	case err != nil:
		return err
	case answer.Error != nil:
		return fmt.Errorf("it refused %s with %q", method, answer.Error.Message)
	case result == nil:
		return nil
	}
	return lenient.Unmarshal(answer.Result, result)
}

func (p *pipe) send(session, method string, params object) (id int, err error) {
	p.lastID++
	request := object{"id": p.lastID, "method": method, "params": params}
	if session != "" {
		request["sessionId"] = session
	}
	data, err := lenient.Marshal(request)
	if err != nil {
		return 0, err
	}
	if _, err := p.requests.Write(append(data, 0)); err != nil {
		return 0, errExited
	}
	return p.lastID, nil
}

func (p *pipe) next() (m message, err error) {
	data, err := p.reader.ReadBytes(0)
	if err != nil {
		return m, errExited
	}
	if err := lenient.Unmarshal(data[:len(data)-1], &m); err != nil {
		return m, fmt.Errorf("reading its answer: %w", err)
	}
	if m.ID == 0 && p.onEvent != nil {
		p.onEvent(m)
	}
	return m, nil
}

func (p *pipe) close() {
	_ = p.requests.Close()
	_ = p.answers.Close()
}

// tail keeps the end of the browser's stderr, to be read once the browser has exited.
type tail struct{ data []byte }

func (t *tail) Write(data []byte) (int, error) {
	const keep = 600
	t.data = append(t.data, data...)
	t.data = t.data[max(0, len(t.data)-keep):]
	return len(data), nil
}

func (t *tail) lastWords() string {
	if words := strings.TrimSpace(string(t.data)); words != "" {
		return fmt.Sprintf(", after printing %q", words)
	}
	return ""
}
