// Takes the first legal action.
const lines = require("node:readline").createInterface({ input: process.stdin });

lines.on("line", (line) => {
  const message = JSON.parse(line);
  if (message.type === "hello") {
    console.log(JSON.stringify({ type: "ready" }));
  } else if (message.type === "act") {
    console.log(JSON.stringify({ id: message.id, action: message.legal[0] }));
  }
});
