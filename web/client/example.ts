// Plays a match against bots: node example.ts [ADDRESS] [GAME]
import { Client, result } from "@baize-games/client";

const [address = "http://127.0.0.1:3000", ruleId = "dou-dizhu"] = process.argv.slice(2);
const client = new Client(address);
const me = await client.enterAsGuest("Ann");
const { code } = await result(client.api.POST("/api/room/play-now", { body: { ruleId, strength: "easy" } }));
const room = client.follow(code);
await room.say("Good luck!");

for await (const { match } of room) {
  if (!match) continue;
  if (match.ending) {
    console.log(`The match is ${match.ending.reason}.`);
    for (const { place, username, score } of match.players) console.log(`${place}. ${username}: ${score}`);
    break;
  }
  const prompt = match.prompts.find(({ playerId }) => playerId === me.id);
  if (!prompt) continue;
  const { moves } = await client.hints(match.sessionId, prompt.actionId);
  const move = moves[Math.floor(Math.random() * moves.length)];
  if (!move) throw new Error("The server found no legal move.");
  console.log(`${me.username}: ${move.action}`);
  await room.move(match.sessionId, prompt.actionId, move);
}
