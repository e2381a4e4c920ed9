package server

import (
	"testing"
)

func TestAMatchIsPlayedAcrossNodes(t *testing.T) {
	nodes := startCluster(t, 2)
	nodes[1].serving(nodes[0].guest("Ann")).Want("GET /user/current", nil, 200, "Ann")
}
