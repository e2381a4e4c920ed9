// Causes each of the world's sixteen events with real commands, and checks their order and
// their fields. It uses nothing but the standard WebSocket and fetch.
import assert from "node:assert/strict";

const [url, adminToken] = process.argv.slice(2);
setTimeout(() => assert.fail("an event never came"), 30_000).unref();

const fields = {
  player_join: "playerId name realm",
  player_quit: "playerId name",
  player_levelup: "playerId name oldLevel newLevel",
  player_breakthrough: "playerId name oldRealm newRealm",
  chat_world: "playerId name content timestamp",
  chat_private: "fromPlayerId fromName toPlayerId content timestamp",
  combat_start: "combatId attacker{playerId name hp attack} defender{playerId name hp attack}",
  combat_round: "combatId round attackerDamage defenderDamage attackerHp defenderHp",
  combat_end: "combatId winner{playerId name} loser{playerId name} rewards[itemKey quantity]",
  exploration_result: "playerId event description rewards[itemKey quantity]",
  market_list: "listingId sellerId sellerName itemKey quantity price timestamp",
  market_sold: "listingId buyerId buyerName itemKey quantity price",
  sect_create: "sectId name leaderId leaderName",
  sect_member_change: "sectId sectName playerId playerName action",
  rank_update: "type rankings[playerId name value]",
  system_notice: "title content type",
};

function shape(data) {
  return Object.entries(data)
    .map(([key, value]) => {
      if (key.endsWith("Id") || key === "timestamp") assert(Number.isInteger(value), `${key} is ${value}`);
      if (Array.isArray(value)) return `${key}[${value.length ? shape(value[0]) : "itemKey quantity"}]`;
      return typeof value === "object" ? `${key}{${shape(value)}}` : key;
    })
    .join(" ");
}

async function post(token, path, body) {
  const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
  const reply = await (await fetch(`${url}/api${path}`, { method: "POST", headers, body: JSON.stringify(body) })).json();
  assert(reply.success, `${path}: ${reply.message}`);
  return reply.data;
}

async function enter(name) {
  const { token } = await post("", "/user/guest", { username: name });
  const command = (path, body) => post(token, `/world${path}`, body);
  const { playerId } = await command("/player/create", { name });
  const socket = new WebSocket(`${url.replace("http", "ws")}/ws?token=${token}`);
  const heard = [];
  socket.onmessage = ({ data }) => heard.push(JSON.parse(data));
  const hear = async (type) => {
    while (!heard.some((message) => message.type === type)) {
      await new Promise((resolve) => socket.addEventListener("message", resolve, { once: true }));
    }
  };
  await hear("player_join");
  return { playerId, command, socket, heard, hear, chat: (data) => socket.send(JSON.stringify({ type: "chat", data })) };
}

const ann = await enter("Ann");
const bob = await enter("Bob");
bob.chat({ content: "hello" });
bob.chat({ channel: "private", toPlayerId: ann.playerId, content: "psst" });
await ann.hear("chat_private");
await ann.command("/cultivate/start");
await new Promise((resolve) => setTimeout(resolve, 50));
await ann.command("/cultivate/stop");
await ann.command("/realm/breakthrough");
await ann.command("/realm/breakthrough");
await ann.command("/pvp/challenge", { targetPlayerId: bob.playerId });
await bob.command("/pvp/accept");
await ann.command("/exploration");
const { listingId } = await bob.command("/market/list", { itemKey: "healing_pill", quantity: 10, price: 500 });
await ann.command("/market/buy", { listingId });
const { sectId } = await ann.command("/sect/create", { name: "青云门" });
const { appId } = await bob.command(`/sect/join/${sectId}`);
await ann.command(`/sect/approve/${appId}`);
await post(adminToken, "/world/notice", { title: "Soon", content: "We stop at noon.", type: "maintenance" });
bob.socket.close();
await ann.hear("player_quit");
await ann.hear("rank_update");
ann.socket.close();

for (const message of ann.heard) {
  assert.match(shape(message), /^type timestamp data{/);
  assert.equal(shape(message.data), fields[message.type], message.type);
}
const types = ann.heard.map((message) => message.type);
assert.deepEqual(
  types.filter((type) => type !== "rank_update"),
  `player_join player_join chat_world chat_private player_levelup player_breakthrough player_breakthrough
   combat_start combat_round combat_end exploration_result market_list market_sold sect_create
   sect_member_change system_notice player_quit`.split(/\s+/),
);
console.log(`${new Set(types).size} events`);
