// The protocol: one JSON object per line. Only "hello" and "act" take an answer.
import { createInterface } from "node:readline";
import { act } from "./strategy.js";

const send = (answer) => console.log(JSON.stringify(answer));

for await (const line of createInterface({ input: process.stdin })) {
  const message = JSON.parse(line);
  if (message.type === "hello") send({ type: "ready" });
  if (message.type === "act") send({ id: message.id, action: act(message) });
}
