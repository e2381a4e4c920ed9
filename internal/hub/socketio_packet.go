package hub

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"strconv"
)

// Socket.IO packet types: the first byte of an Engine.IO message.
const (
	socketConnect      = '0'
	socketDisconnect   = '1'
	socketEvent        = '2'
	socketAck          = '3'
	socketConnectError = '4'
	socketBinaryEvent  = '5'
	socketBinaryAck    = '6'

	// toBinary is what attachments add to the type of an event or an acknowledgement.
	toBinary = socketBinaryEvent - socketEvent
)

const mainNamespace = "/"

// A packet is <kind>[<attachments>-][<namespace>,][<ack>][JSON], and then each
// attachment in a binary frame.
type packet struct {
	kind      byte // never a binary one, which the attachments imply
	namespace string
	ack       string          // digits, which tie an acknowledgement to its event
	auth      json.RawMessage // of a connect packet
	event     string
	arguments
	awaited int // attachments that have yet to come
}

// arguments are what an event or an acknowledgement carries. Within the values,
// {"_placeholder":true,"num":0} stands for the first attachment, and so on. Nothing
// has checked that a client's numbers are in range.
type arguments struct {
	values      []json.RawMessage
	attachments [][]byte
}

// parsePacket reads what a client may send.
func parsePacket(frame []byte) (p packet, ok bool) {
	if len(frame) == 0 {
		return p, false
	}
	p.kind, p.namespace = frame[0], mainNamespace
	rest := frame[1:]
	if p.kind == socketBinaryEvent || p.kind == socketBinaryAck {
		var digits []byte
		digits, rest, _ = bytes.Cut(rest, []byte("-"))
		count, err := strconv.ParseUint(string(digits), 10, 16)
		if err != nil || count == 0 {
			return p, false
		}
		p.kind, p.awaited = p.kind-toBinary, int(count)
	}
	if bytes.HasPrefix(rest, []byte("/")) {
		var namespace []byte
		namespace, rest, _ = bytes.Cut(rest, []byte(","))
		p.namespace = string(namespace)
	}
	body := bytes.TrimLeft(rest, "0123456789")
	p.ack = string(rest[:len(rest)-len(body)])

	switch p.kind {
	case socketConnect:
		if ok = len(body) == 0; !ok {
			p.auth, ok = body, json.Unmarshal(body, new(struct{})) == nil
		}
	case socketDisconnect:
		ok = len(body) == 0
	case socketEvent:
		p.event, p.values, ok = parseEvent(body)
	case socketAck:
		ok = json.Valid(body)
	}
	return p, ok
}

func parseEvent(body []byte) (name string, values []json.RawMessage, ok bool) {
	var e struct { // so that the two escape as one
		name string
		all  []json.RawMessage
	}
	if json.Unmarshal(body, &e.all) != nil || len(e.all) == 0 || json.Unmarshal(e.all[0], &e.name) != nil {
		return "", nil, false
	}
	return e.name, e.all[1:], e.name != ""
}

// frames returns the Engine.IO frames that carry a packet with the given JSON payload.
func (p packet) frames(payload any) [][]byte {
	text := []byte{engineMessage, p.kind}
	if len(p.attachments) > 0 {
		text = fmt.Appendf(text[:1], "%c%d-", p.kind+toBinary, len(p.attachments))
	}
	if p.namespace != mainNamespace {
		text = append(append(text, p.namespace...), ',')
	}
	frames := [][]byte{append(append(text, p.ack...), mustMarshal(payload)...)}
	for _, attachment := range p.attachments {
		frames = append(frames, binaryFrame(attachment))
	}
	return frames
}

// admission is the frame that admits a client to a namespace. Its id is not the
// session's, which is a secret, because clients are apt to show this one around.
func admission(namespace string) []byte {
	return packet{kind: socketConnect, namespace: namespace}.frames(map[string]string{"sid": rand.Text()})[0]
}
