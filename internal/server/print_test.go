package server

import (
	"testing"

	"github.com/baize-games/baize/games"
	"github.com/baize-games/baize/internal/api"
	. "github.com/baize-games/baize/internal/server/servertest"
)

func TestAnyoneGetsTheKitOfEveryBundledGame(t *testing.T) {
	t.Parallel()
	nobody := start(t).stranger()
	for _, id := range games.Names() {
		if kit := Call[api.Kit](nobody, "GET /rules/kit?ruleId="+id, nil); len(kit.Cards)+len(kit.Pieces) == 0 || len(kit.Players) == 0 {
			t.Errorf("%s has nothing to print: %+v", id, kit)
		}
	}
	kit := Call[api.Kit](nobody, "GET /rules/kit?ruleId=library-walk&option=LENGTH=16&option=DICE=True&language=zh", nil)
	if len(Read(t, kit.Boards)[0].Cells) != 16 || len(kit.Dice) != 1 || kit.FaceDown || kit.Texts["Library"] != "图书馆" {
		t.Errorf("got %+v", kit)
	}
}

func TestAKitIsRefusedWhereARoomWouldBe(t *testing.T) {
	t.Parallel()
	f := start(t)
	ann, bo := f.guest("Ann"), f.guest("Bo")
	_, unlisted := ann.Publish(highCard, 2)
	ann.Want("GET /rules/kit?ruleId="+unlisted, nil, 200, `"faceDown":true`)
	bo.Want("GET /rules/kit?ruleId="+unlisted, nil, 404)
	bo.Want("GET /rules/kit?ruleId=hearts&playerCount=9", nil, 400, "invalid_player_count")
	bo.Want("GET /rules/kit?ruleId=library-walk&option=LENGTH=99", nil, 400, "invalid_options")
	bo.Want("GET /rules/kit?ruleId=library-walk&option=WIDTH", nil, 400, "invalid_options")
}
