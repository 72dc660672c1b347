// Generated from the Python engine by generate_tables.py.
// clang-format off

#include "tables.h"

const uint8_t ist_market_prices[2][IST_MOST_SOLD + 1] = {
    {0, 3, 7, 12, 18, 25}, {0, 2, 5, 9, 14, 20},
};

const uint8_t ist_demand_goods[2][IST_DEMAND_TILES][IST_COLOURS] = {
    {{1, 1, 1, 2}, {1, 1, 0, 3}, {2, 1, 0, 2}, {1, 0, 1, 3}, {2, 0, 1, 2}},
    {{1, 2, 1, 1}, {1, 2, 2, 0}, {0, 2, 2, 1}, {1, 1, 2, 1}, {1, 3, 1, 0}},
};

const uint8_t ist_baksheesh_goods[2][IST_COLOURS] = {
    {0, 0, 3, 0}, {1, 1, 0, 1},
};

const char *const ist_card_names[27] = {
    "GOOD", "LIRA", "FAR", "STAY", "RECALL", "FAMILY", "MARKET", "SULTAN", "POST", "DEALER",
    "TAKE_LETTER", "DELIVER_LETTER", "SELL_LETTER", "GOOD_AND_LIRA", "COMPANION_2",
    "COMPANION_STAY", "NO_FEES", "SOCIETY_TWICE", "COFFEE_2", "GUILD_DRAW", "SELL_COFFEE",
    "DICE_GIFT", "SWAP_3", "SIX", "CORNER", "WAINWRIGHT_TWICE", "COFFEE_HOUSE_TWICE",
};

const char *const ist_tile_names[12] = {
    "red", "green", "yellow", "blue", "lira_2", "lira_4", "card", "letter", "deliver", "assistant",
    "sell", "buy",
};

const char *const ist_action_names[1024] = {
    "skip", "done", "gain red", "gain green", "gain yellow", "gain blue", "pay red", "pay green",
    "pay yellow", "pay blue", "pay lira", "return 1", "return 2", "return 3", "return 4",
    "return 5", "return 6", "return 7", "return 8", "return 9", "return 10", "return 11",
    "return 12", "return 13", "return 14", "return 15", "return 16", "return 17", "return 18",
    "return 19", "return 20", "return 21", "return 22", "return 23", "return 24", "return 25",
    "reward lira", "reward card", "skip action", "roll for blue", "call 3", "call 4", "call 5",
    "call 6", "call 7", "call 8", "call 9", "call 10", "call 11", "call 12", "keep roll",
    "turn 1 to 4", "turn 2 to 4", "turn 3 to 4", "turn 5 to 4", "turn 6 to 4", "reroll", "catch 0",
    "catch 1", "catch 2", "catch 3", "catch 4", "meet governor", "meet smuggler", "sell R",
    "sell G", "sell Y", "sell B", "sell RR", "sell RG", "sell RY", "sell RB", "sell GG", "sell GY",
    "sell GB", "sell YY", "sell YB", "sell BB", "sell RRR", "sell RRG", "sell RRY", "sell RRB",
    "sell RGG", "sell RGY", "sell RGB", "sell RYY", "sell RYB", "sell RBB", "sell GGG", "sell GGY",
    "sell GGB", "sell GYY", "sell GYB", "sell GBB", "sell YYY", "sell YYB", "sell YBB", "sell BBB",
    "sell RRRR", "sell RRRG", "sell RRRY", "sell RRRB", "sell RRGG", "sell RRGY", "sell RRGB",
    "sell RRYY", "sell RRYB", "sell RRBB", "sell RGGG", "sell RGGY", "sell RGGB", "sell RGYY",
    "sell RGYB", "sell RGBB", "sell RYYY", "sell RYYB", "sell RYBB", "sell RBBB", "sell GGGG",
    "sell GGGY", "sell GGGB", "sell GGYY", "sell GGYB", "sell GGBB", "sell GYYY", "sell GYYB",
    "sell GYBB", "sell GBBB", "sell YYYY", "sell YYYB", "sell YYBB", "sell YBBB", "sell BBBB",
    "sell RRRRR", "sell RRRRG", "sell RRRRY", "sell RRRRB", "sell RRRGG", "sell RRRGY",
    "sell RRRGB", "sell RRRYY", "sell RRRYB", "sell RRRBB", "sell RRGGG", "sell RRGGY",
    "sell RRGGB", "sell RRGYY", "sell RRGYB", "sell RRGBB", "sell RRYYY", "sell RRYYB",
    "sell RRYBB", "sell RRBBB", "sell RGGGG", "sell RGGGY", "sell RGGGB", "sell RGGYY",
    "sell RGGYB", "sell RGGBB", "sell RGYYY", "sell RGYYB", "sell RGYBB", "sell RGBBB",
    "sell RYYYY", "sell RYYYB", "sell RYYBB", "sell RYBBB", "sell RBBBB", "sell GGGGG",
    "sell GGGGY", "sell GGGGB", "sell GGGYY", "sell GGGYB", "sell GGGBB", "sell GGYYY",
    "sell GGYYB", "sell GGYBB", "sell GGBBB", "sell GYYYY", "sell GYYYB", "sell GYYBB",
    "sell GYBBB", "sell GBBBB", "sell YYYYY", "sell YYYYB", "sell YYYBB", "sell YYBBB",
    "sell YBBBB", "sell BBBBB", "take red tile", "take green tile", "take yellow tile",
    "take blue tile", "use yellow tile", "buy extension", "fill red", "fill green", "fill yellow",
    "buy red", "buy green", "buy yellow", "buy blue", "collect mail", "take cards", "from deck",
    "from discards", "gather all", "gather some", "gather 1", "gather 2", "gather 3", "gather 4",
    "gather 5", "gather 6", "gather 7", "gather 8", "gather 9", "gather 10", "gather 11",
    "gather 12", "gather 13", "gather 14", "gather 15", "gather 16", "gather 17", "gather 18",
    "gather 19", "gather 20", "gather 21", "gather 22", "gather 23", "gather 24", "gather 25",
    "send 1", "send 2", "send 3", "send 4", "send 5", "send 6", "send 7", "send 8", "send 9",
    "send 10", "send 11", "send 12", "send 13", "send 14", "send 15", "send 16", "send 17",
    "send 18", "send 19", "send 20", "send 21", "send 22", "send 23", "send 24", "send 25",
    "supply sultan", "buy ruby", "end turn", "move 1", "move 2", "move 3", "move 4", "move 5",
    "move 6", "move 7", "move 8", "move 9", "move 10", "move 11", "move 12", "move 13", "move 14",
    "move 15", "move 16", "move 17", "move 18", "move 19", "move 20", "move 21", "move 22",
    "move 23", "move 24", "move 25", "pick up assistant", "leave assistant", "pay fee", "play GOOD",
    "discard GOOD", "play LIRA", "discard LIRA", "play FAR", "discard FAR", "play STAY",
    "discard STAY", "play RECALL", "discard RECALL", "play FAMILY", "discard FAMILY", "play MARKET",
    "discard MARKET", "play SULTAN", "discard SULTAN", "play POST", "discard POST", "play DEALER",
    "discard DEALER", "roast lira", "roast good", "roast card", "visit guild", "discard guild 1",
    "discard guild 2", "discard guild 3", "discard guild 4", "discard guild 5", "discard guild 6",
    "discard guild 7", "discard guild 8", "discard guild 9", "discard guild 10", "discard guild 11",
    "discard guild 12", "discard guild 13", "discard guild 14", "discard guild 15",
    "discard guild 16", "discard guild 17", "discard guild 18", "discard guild 19",
    "discard guild 20", "supply coffee", "meet coffee trader", "gain coffee", "enter catacombs",
    "jump 1", "jump 2", "jump 3", "jump 4", "jump 5", "jump 6", "jump 7", "jump 8", "jump 9",
    "jump 10", "jump 11", "jump 12", "jump 13", "jump 14", "jump 15", "jump 16", "jump 17",
    "jump 18", "jump 19", "jump 20", "jump 21", "jump 22", "jump 23", "jump 24", "jump 25",
    "kebab fountain", "kebab errand", "errand 1", "errand 2", "errand 3", "errand 4", "errand 5",
    "errand 6", "errand 7", "errand 8", "errand 9", "errand 10", "errand 11", "errand 12",
    "errand 13", "errand 14", "errand 15", "errand 16", "errand 17", "errand 18", "errand 19",
    "errand 20", "errand 21", "errand 22", "errand 23", "errand 24", "errand 25", "place companion",
    "recall companion", "companion 1", "companion 2", "companion 3", "companion 4", "companion 5",
    "companion 6", "companion 7", "companion 8", "companion 9", "companion 10", "companion 11",
    "companion 12", "companion 13", "companion 14", "companion 15", "companion 16", "companion 17",
    "companion 18", "companion 19", "companion 20", "companion 21", "companion 22", "companion 23",
    "companion 24", "companion 25", "deliver 1", "deliver 2", "deliver 3", "deliver 4", "deliver 5",
    "deliver 6", "deliver 7", "deliver 8", "deliver 9", "deliver 10", "deliver 11", "deliver 12",
    "deliver 13", "deliver 14", "deliver 15", "deliver 16", "deliver 17", "deliver 18",
    "deliver 19", "deliver 20", "deliver 21", "deliver 22", "deliver 23", "deliver 24",
    "deliver 25", "spend letter 1", "spend letter 2", "spend letter 3", "spend letter 4",
    "spend letter 5", "spend letter 6", "spend letter 7", "spend letter 8", "spend letter 9",
    "spend letter 10", "spend letter 11", "spend letter 12", "spend letter 13", "spend letter 14",
    "spend letter 15", "spend letter 16", "spend letter 17", "spend letter 18", "spend letter 19",
    "spend letter 20", "spend letter 21", "spend letter 22", "spend letter 23", "spend letter 24",
    "spend letter 25", "spend delivered 1", "spend delivered 2", "spend delivered 3",
    "spend delivered 4", "spend delivered 5", "spend delivered 6", "spend delivered 7",
    "spend delivered 8", "spend delivered 9", "spend delivered 10", "spend delivered 11",
    "spend delivered 12", "spend delivered 13", "spend delivered 14", "spend delivered 15",
    "spend delivered 16", "spend delivered 17", "spend delivered 18", "spend delivered 19",
    "spend delivered 20", "spend delivered 21", "spend delivered 22", "spend delivered 23",
    "spend delivered 24", "spend delivered 25", "gain letter", "take letters", "meet courier",
    "gain red and green", "gain red and yellow", "gain red and blue", "gain green and yellow",
    "gain green and blue", "gain yellow and blue", "play TAKE_LETTER", "discard TAKE_LETTER",
    "play DELIVER_LETTER", "discard DELIVER_LETTER", "play SELL_LETTER", "discard SELL_LETTER",
    "play GOOD_AND_LIRA", "discard GOOD_AND_LIRA", "play COMPANION_2", "discard COMPANION_2",
    "play COMPANION_STAY", "discard COMPANION_STAY", "play NO_FEES", "discard NO_FEES",
    "play SOCIETY_TWICE", "discard SOCIETY_TWICE", "pay seals 1+1+1+1+1+1", "pay seals 2+1+1+1+1",
    "pay seals 2+2+1+1", "pay seals 2+2+2", "society ruby from sultan", "society ruby from dealer",
    "society ruby from coffee house", "double move 1+1+1", "double move 2+1", "double move 2+2",
    "no double move", "hold auction", "bid 1", "bid 2", "bid 3", "bid 4", "bid 5", "bid 6", "bid 7",
    "bid 8", "bid 9", "bid 10", "bid 11", "bid 12", "bid 13", "bid 14", "bid 15", "bid 16",
    "bid 17", "bid 18", "bid 19", "bid 20", "bid 21", "bid 22", "bid 23", "bid 24", "bid 25",
    "bid 26", "bid 27", "bid 28", "bid 29", "bid 30", "bid 31", "bid 32", "bid 33", "bid 34",
    "bid 35", "bid 36", "bid 37", "bid 38", "bid 39", "bid 40", "bid 41", "bid 42", "bid 43",
    "bid 44", "bid 45", "bid 46", "bid 47", "bid 48", "bid 49", "bid 50", "pass", "open kiosk",
    "pick red", "waste red", "pick green", "waste green", "pick yellow", "waste yellow",
    "pick blue", "waste blue", "pick lira_2", "waste lira_2", "pick lira_4", "waste lira_4",
    "pick card", "waste card", "pick letter", "waste letter", "pick deliver", "waste deliver",
    "pick assistant", "waste assistant", "pick sell", "waste sell", "pick buy", "waste buy",
    "tavern barrier", "tavern movement tile", "tavern encounter tile", "tavern ruby",
    "baksheesh ruby from sultan", "baksheesh ruby from dealer", "baksheesh ruby from coffee house",
    "block 1 2", "block 1 3", "block 1 4", "block 1 5", "block 1 6", "block 1 7", "block 1 8",
    "block 1 9", "block 1 10", "block 1 11", "block 1 12", "block 1 13", "block 1 14", "block 1 15",
    "block 1 16", "block 1 17", "block 1 18", "block 1 19", "block 1 20", "block 1 21",
    "block 1 22", "block 1 23", "block 1 24", "block 1 25", "block 2 3", "block 2 4", "block 2 5",
    "block 2 6", "block 2 7", "block 2 8", "block 2 9", "block 2 10", "block 2 11", "block 2 12",
    "block 2 13", "block 2 14", "block 2 15", "block 2 16", "block 2 17", "block 2 18",
    "block 2 19", "block 2 20", "block 2 21", "block 2 22", "block 2 23", "block 2 24",
    "block 2 25", "block 3 4", "block 3 5", "block 3 6", "block 3 7", "block 3 8", "block 3 9",
    "block 3 10", "block 3 11", "block 3 12", "block 3 13", "block 3 14", "block 3 15",
    "block 3 16", "block 3 17", "block 3 18", "block 3 19", "block 3 20", "block 3 21",
    "block 3 22", "block 3 23", "block 3 24", "block 3 25", "block 4 5", "block 4 6", "block 4 7",
    "block 4 8", "block 4 9", "block 4 10", "block 4 11", "block 4 12", "block 4 13", "block 4 14",
    "block 4 15", "block 4 16", "block 4 17", "block 4 18", "block 4 19", "block 4 20",
    "block 4 21", "block 4 22", "block 4 23", "block 4 24", "block 4 25", "block 5 6", "block 5 7",
    "block 5 8", "block 5 9", "block 5 10", "block 5 11", "block 5 12", "block 5 13", "block 5 14",
    "block 5 15", "block 5 16", "block 5 17", "block 5 18", "block 5 19", "block 5 20",
    "block 5 21", "block 5 22", "block 5 23", "block 5 24", "block 5 25", "block 6 7", "block 6 8",
    "block 6 9", "block 6 10", "block 6 11", "block 6 12", "block 6 13", "block 6 14", "block 6 15",
    "block 6 16", "block 6 17", "block 6 18", "block 6 19", "block 6 20", "block 6 21",
    "block 6 22", "block 6 23", "block 6 24", "block 6 25", "block 7 8", "block 7 9", "block 7 10",
    "block 7 11", "block 7 12", "block 7 13", "block 7 14", "block 7 15", "block 7 16",
    "block 7 17", "block 7 18", "block 7 19", "block 7 20", "block 7 21", "block 7 22",
    "block 7 23", "block 7 24", "block 7 25", "block 8 9", "block 8 10", "block 8 11", "block 8 12",
    "block 8 13", "block 8 14", "block 8 15", "block 8 16", "block 8 17", "block 8 18",
    "block 8 19", "block 8 20", "block 8 21", "block 8 22", "block 8 23", "block 8 24",
    "block 8 25", "block 9 10", "block 9 11", "block 9 12", "block 9 13", "block 9 14",
    "block 9 15", "block 9 16", "block 9 17", "block 9 18", "block 9 19", "block 9 20",
    "block 9 21", "block 9 22", "block 9 23", "block 9 24", "block 9 25", "block 10 11",
    "block 10 12", "block 10 13", "block 10 14", "block 10 15", "block 10 16", "block 10 17",
    "block 10 18", "block 10 19", "block 10 20", "block 10 21", "block 10 22", "block 10 23",
    "block 10 24", "block 10 25", "block 11 12", "block 11 13", "block 11 14", "block 11 15",
    "block 11 16", "block 11 17", "block 11 18", "block 11 19", "block 11 20", "block 11 21",
    "block 11 22", "block 11 23", "block 11 24", "block 11 25", "block 12 13", "block 12 14",
    "block 12 15", "block 12 16", "block 12 17", "block 12 18", "block 12 19", "block 12 20",
    "block 12 21", "block 12 22", "block 12 23", "block 12 24", "block 12 25", "block 13 14",
    "block 13 15", "block 13 16", "block 13 17", "block 13 18", "block 13 19", "block 13 20",
    "block 13 21", "block 13 22", "block 13 23", "block 13 24", "block 13 25", "block 14 15",
    "block 14 16", "block 14 17", "block 14 18", "block 14 19", "block 14 20", "block 14 21",
    "block 14 22", "block 14 23", "block 14 24", "block 14 25", "block 15 16", "block 15 17",
    "block 15 18", "block 15 19", "block 15 20", "block 15 21", "block 15 22", "block 15 23",
    "block 15 24", "block 15 25", "block 16 17", "block 16 18", "block 16 19", "block 16 20",
    "block 16 21", "block 16 22", "block 16 23", "block 16 24", "block 16 25", "block 17 18",
    "block 17 19", "block 17 20", "block 17 21", "block 17 22", "block 17 23", "block 17 24",
    "block 17 25", "block 18 19", "block 18 20", "block 18 21", "block 18 22", "block 18 23",
    "block 18 24", "block 18 25", "block 19 20", "block 19 21", "block 19 22", "block 19 23",
    "block 19 24", "block 19 25", "block 20 21", "block 20 22", "block 20 23", "block 20 24",
    "block 20 25", "block 21 22", "block 21 23", "block 21 24", "block 21 25", "block 22 23",
    "block 22 24", "block 22 25", "block 23 24", "block 23 25", "block 24 25", "use 1", "use 2",
    "use 3", "use 4", "use 5", "use 6", "use 7", "use 8", "use 9", "use 10", "use 11", "use 12",
    "use 13", "use 14", "use 15", "use 16", "use 17", "use 18", "use 19", "use 20", "use 21",
    "use 22", "use 23", "use 24", "use 25", "swap red for green", "swap red for yellow",
    "swap red for blue", "swap red for coffee", "swap green for red", "swap green for yellow",
    "swap green for blue", "swap green for coffee", "swap yellow for red", "swap yellow for green",
    "swap yellow for blue", "swap yellow for coffee", "swap blue for red", "swap blue for green",
    "swap blue for yellow", "swap blue for coffee", "swap coffee for red", "swap coffee for green",
    "swap coffee for yellow", "swap coffee for blue", "stop swapping", "turn 1 to 6", "turn 2 to 6",
    "turn 3 to 6", "turn 4 to 6", "turn 5 to 6", "play COFFEE_2", "discard COFFEE_2",
    "play GUILD_DRAW", "discard GUILD_DRAW", "play SELL_COFFEE", "discard SELL_COFFEE",
    "play DICE_GIFT", "discard DICE_GIFT", "play SWAP_3", "discard SWAP_3", "play SIX",
    "discard SIX", "play CORNER", "discard CORNER", "play WAINWRIGHT_TWICE",
    "discard WAINWRIGHT_TWICE", "play COFFEE_HOUSE_TWICE", "discard COFFEE_HOUSE_TWICE",
    "gain two red", "gain two green", "gain two yellow", "guild 1", "guild 2", "guild 3", "guild 4",
    "guild 5", "guild 6", "guild 7", "guild 8", "guild 9", "guild 10", "guild 11", "guild 12",
    "guild 13", "guild 14", "guild 15", "guild 16", "guild 17", "guild 18", "guild 19", "guild 20",
    "roll at depot", "cover 1 2 3", "cover 1 2 4", "cover 1 2 5", "cover 1 2 6", "cover 1 3 4",
    "cover 1 3 5", "cover 1 3 6", "cover 1 4 5", "cover 1 4 6", "cover 1 5 6", "cover 2 3 4",
    "cover 2 3 5", "cover 2 3 6", "cover 2 4 5", "cover 2 4 6", "cover 2 5 6", "cover 3 4 5",
    "cover 3 4 6", "cover 3 5 6", "cover 4 5 6",
};

const uint8_t ist_action_steps[1024] = {
    0, 1, 2, 2, 2, 2, 4, 4, 4, 4, 5, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8,
    8, 8, 8, 8, 9, 9, 11, 12, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 16, 17, 17, 17, 17, 17, 18,
    20, 20, 20, 20, 20, 22, 24, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28,
    28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28,
    28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28,
    28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28,
    28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28,
    28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 29, 29, 30, 30, 31, 32, 33, 34, 35, 36, 36, 36,
    36, 37, 38, 39, 39, 40, 40, 41, 41, 41, 41, 41, 41, 41, 41, 41, 41, 41, 41, 41, 41, 41, 41, 41,
    41, 41, 41, 41, 41, 41, 41, 41, 43, 43, 43, 43, 43, 43, 43, 43, 43, 43, 43, 43, 43, 43, 43, 43,
    43, 43, 43, 43, 43, 43, 43, 43, 43, 44, 45, 46, 48, 48, 48, 48, 48, 48, 48, 48, 48, 48, 48, 48,
    48, 48, 48, 48, 48, 48, 48, 48, 48, 48, 48, 48, 48, 49, 49, 50, 52, 52, 53, 53, 54, 54, 55, 55,
    56, 56, 57, 57, 58, 58, 59, 59, 60, 60, 61, 61, 62, 62, 62, 64, 65, 65, 65, 65, 65, 65, 65, 65,
    65, 65, 65, 65, 65, 65, 65, 65, 65, 65, 65, 65, 67, 68, 70, 71, 73, 73, 73, 73, 73, 73, 73, 73,
    73, 73, 73, 73, 73, 73, 73, 73, 73, 73, 73, 73, 73, 73, 73, 73, 73, 75, 75, 76, 76, 76, 76, 76,
    76, 76, 76, 76, 76, 76, 76, 76, 76, 76, 76, 76, 76, 76, 76, 76, 76, 76, 76, 76, 77, 79, 81, 81,
    81, 81, 81, 81, 81, 81, 81, 81, 81, 81, 81, 81, 81, 81, 81, 81, 81, 81, 81, 81, 81, 81, 81, 82,
    82, 82, 82, 82, 82, 82, 82, 82, 82, 82, 82, 82, 82, 82, 82, 82, 82, 82, 82, 82, 82, 82, 82, 82,
    83, 83, 83, 83, 83, 83, 83, 83, 83, 83, 83, 83, 83, 83, 83, 83, 83, 83, 83, 83, 83, 83, 83, 83,
    83, 84, 84, 84, 84, 84, 84, 84, 84, 84, 84, 84, 84, 84, 84, 84, 84, 84, 84, 84, 84, 84, 84, 84,
    84, 84, 86, 87, 89, 91, 91, 91, 91, 91, 91, 93, 93, 94, 94, 95, 95, 96, 96, 97, 97, 98, 98, 99,
    99, 100, 100, 101, 101, 101, 101, 102, 102, 102, 103, 103, 103, 104, 106, 107, 107, 107, 107,
    107, 107, 107, 107, 107, 107, 107, 107, 107, 107, 107, 107, 107, 107, 107, 107, 107, 107, 107,
    107, 107, 107, 107, 107, 107, 107, 107, 107, 107, 107, 107, 107, 107, 107, 107, 107, 107, 107,
    107, 107, 107, 107, 107, 107, 107, 107, 108, 112, 113, 113, 113, 113, 113, 113, 113, 113, 113,
    113, 113, 113, 113, 113, 113, 113, 113, 113, 113, 113, 113, 113, 113, 113, 115, 115, 115, 115,
    116, 116, 116, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117,
    117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117,
    117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117,
    117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117,
    117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117,
    117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117,
    117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117,
    117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117,
    117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117,
    117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117,
    117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117,
    117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117,
    117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117,
    117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117,
    117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117,
    117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 117, 118,
    118, 118, 118, 118, 118, 118, 118, 118, 118, 118, 118, 118, 118, 118, 118, 118, 118, 118, 118,
    118, 118, 118, 118, 118, 119, 119, 119, 119, 119, 119, 119, 119, 119, 119, 119, 119, 119, 119,
    119, 119, 119, 119, 119, 119, 120, 121, 121, 121, 121, 121, 124, 124, 125, 125, 126, 126, 127,
    127, 128, 128, 129, 129, 130, 130, 131, 131, 132, 132, 134, 134, 134, 137, 138, 139, 140, 141,
    142, 143, 144, 145, 146, 147, 148, 149, 150, 151, 152, 153, 154, 155, 156, 157, 158, 158, 158,
    158, 158, 158, 158, 158, 158, 158, 158, 158, 158, 158, 158, 158, 158, 158, 158, 158,
};

const step_info ist_steps[160] = {
    {.name = "skip", .rule = &ist_rule_skip, .options = 1},
    {.name = "done", .rule = &ist_rule_done, .first = 1, .options = 1},
    {.name = "gain good", .rule = &ist_rule_gain_good, .first = 2, .options = 4},
    {.name = "gain plain good", .rule = &ist_rule_gain_plain_good},
    {.name = "pay good", .rule = &ist_rule_pay_good, .first = 6, .options = 4},
    {.name = "pay lira", .rule = &ist_rule_pay_lira, .first = 10, .options = 1},
    {.name = "pay lira or good", .rule = &ist_rule_pay_lira_or_good},
    {.name = "discard card", .rule = &ist_rule_discard_card},
    {.name = "return assistant", .rule = &ist_rule_return_assistant, .first = 11, .options = 25,
        .first_option = 1},
    {.name = "reward", .rule = &ist_rule_reward, .first = 36, .options = 2},
    {.name = "action", .rule = &ist_rule_action},
    {.name = "remote action", .rule = &ist_rule_remote_action, .first = 38, .options = 1},
    {.name = "black market", .rule = &ist_rule_black_market, .first = 39, .options = 1, .place = 8},
    {.name = "blue payout", .rule = &ist_rule_blue_payout, .automatic = true},
    {.name = "tea house", .rule = &ist_rule_tea_house, .first = 40, .options = 10, .place = 9},
    {.name = "tea payout", .rule = &ist_rule_tea_payout, .automatic = true},
    {.name = "keep roll", .rule = &ist_rule_keep_roll, .first = 50, .options = 1},
    {.name = "turn to 4", .rule = &ist_rule_turn_to_4, .first = 51, .options = 5},
    {.name = "reroll", .rule = &ist_rule_reroll, .first = 56, .options = 1},
    {.name = "red tile", .rule = &ist_rule_red_tile},
    {.name = "catch", .rule = &ist_rule_catch, .first = 57, .options = 5},
    {.name = "pay lira or card", .rule = &ist_rule_pay_lira_or_card},
    {.name = "governor", .rule = &ist_rule_governor, .first = 62, .options = 1},
    {.name = "move governor", .rule = &ist_rule_move_governor, .automatic = true},
    {.name = "smuggler", .rule = &ist_rule_smuggler, .first = 63, .options = 1},
    {.name = "move smuggler", .rule = &ist_rule_move_smuggler, .automatic = true},
    {.name = "large market", .rule = &ist_rule_large_market, .first = 64, .place = 10},
    {.name = "small market", .rule = &ist_rule_small_market, .first = 64, .place = 11},
    {.name = "sell any goods", .rule = &ist_rule_sell_any_goods, .first = 64, .options = 125},
    {.name = "small mosque", .rule = &ist_rule_small_mosque, .first = 189, .options = 2, .place =
        14},
    {.name = "great mosque", .rule = &ist_rule_great_mosque, .first = 191, .options = 2, .place =
        15},
    {.name = "yellow tile", .rule = &ist_rule_yellow_tile, .first = 193, .options = 1},
    {.name = "wainwright", .rule = &ist_rule_wainwright, .first = 194, .options = 1, .place = 1},
    {.name = "fabric warehouse", .rule = &ist_rule_fabric_warehouse, .first = 195, .options = 1,
        .place = 2},
    {.name = "spice warehouse", .rule = &ist_rule_spice_warehouse, .first = 196, .options = 1,
        .place = 3},
    {.name = "fruit warehouse", .rule = &ist_rule_fruit_warehouse, .first = 197, .options = 1,
        .place = 4},
    {.name = "green tile", .rule = &ist_rule_green_tile, .first = 198, .options = 4},
    {.name = "post office", .rule = &ist_rule_post_office, .first = 202, .options = 1, .place = 5},
    {.name = "caravansary", .rule = &ist_rule_caravansary, .first = 203, .options = 1, .place = 6},
    {.name = "take card", .rule = &ist_rule_take_card, .first = 204, .options = 2},
    {.name = "fountain", .rule = &ist_rule_fountain, .first = 206, .options = 2, .place = 7,
        .is_free = true},
    {.name = "gather", .rule = &ist_rule_gather, .first = 208, .options = 25, .first_option = 1},
    {.name = "police station", .rule = &ist_rule_police_station, .first = 233, .place = 12},
    {.name = "send", .rule = &ist_rule_send, .first = 233, .options = 25, .first_option = 1},
    {.name = "sultan's palace", .rule = &ist_rule_sultans_palace, .first = 258, .options = 1, .place
        = 13},
    {.name = "gemstone dealer", .rule = &ist_rule_gemstone_dealer, .first = 259, .options = 1,
        .place = 16},
    {.name = "end turn", .rule = &ist_rule_end_turn, .first = 260, .options = 1},
    {.name = "turn", .rule = &ist_rule_turn},
    {.name = "move", .rule = &ist_rule_move, .first = 261, .options = 25, .first_option = 1},
    {.name = "assistant", .rule = &ist_rule_assistant, .first = 286, .options = 2},
    {.name = "fee", .rule = &ist_rule_fee, .first = 288, .options = 1},
    {.name = "far move", .rule = &ist_rule_far_move},
    {.name = "GOOD", .rule = &ist_rule_card, .first = 289, .options = 2},
    {.name = "LIRA", .rule = &ist_rule_card, .first = 291, .options = 2, .first_option = 2},
    {.name = "FAR", .rule = &ist_rule_card, .first = 293, .options = 2, .first_option = 4},
    {.name = "STAY", .rule = &ist_rule_card, .first = 295, .options = 2, .first_option = 6},
    {.name = "RECALL", .rule = &ist_rule_card, .first = 297, .options = 2, .first_option = 8},
    {.name = "FAMILY", .rule = &ist_rule_card, .first = 299, .options = 2, .first_option = 10},
    {.name = "MARKET", .rule = &ist_rule_card, .first = 301, .options = 2, .first_option = 12},
    {.name = "SULTAN", .rule = &ist_rule_card, .first = 303, .options = 2, .first_option = 14},
    {.name = "POST", .rule = &ist_rule_card, .first = 305, .options = 2, .first_option = 16},
    {.name = "DEALER", .rule = &ist_rule_card, .first = 307, .options = 2, .first_option = 18},
    {.name = "roasting plant", .rule = &ist_rule_roasting_plant, .first = 309, .options = 3, .place
        = 17},
    {.name = "roast more", .rule = &ist_rule_roast_more},
    {.name = "guild hall", .rule = &ist_rule_guild_hall, .first = 312, .options = 1, .place = 18},
    {.name = "discard guild card", .rule = &ist_rule_discard_guild_card, .first = 313, .options =
        20},
    {.name = "discard any card", .rule = &ist_rule_discard_any_card},
    {.name = "coffee house", .rule = &ist_rule_coffee_house, .first = 333, .options = 1, .place =
        20},
    {.name = "coffee trader", .rule = &ist_rule_coffee_trader, .first = 334, .options = 1},
    {.name = "move coffee trader", .rule = &ist_rule_move_coffee_trader, .automatic = true},
    {.name = "gain coffee", .rule = &ist_rule_gain_coffee, .first = 335, .options = 1},
    {.name = "catacombs", .rule = &ist_rule_catacombs, .first = 336, .options = 1, .place = 25},
    {.name = "gain good or coffee", .rule = &ist_rule_gain_good_or_coffee},
    {.name = "jump", .rule = &ist_rule_jump, .first = 337, .options = 25, .first_option = 1},
    {.name = "kebab shop", .rule = &ist_rule_kebab_shop, .first = 362, .place = 7, .entry = 75},
    {.name = "kebab entry", .rule = &ist_rule_kebab_entry, .first = 362, .options = 2},
    {.name = "errand", .rule = &ist_rule_errand, .first = 364, .options = 25, .first_option = 1},
    {.name = "set down", .rule = &ist_rule_set_down, .first = 389, .options = 1},
    {.name = "place companion", .rule = &ist_rule_place_companion},
    {.name = "take back", .rule = &ist_rule_take_back, .first = 390, .options = 1},
    {.name = "recall companion", .rule = &ist_rule_recall_companion},
    {.name = "companion move", .rule = &ist_rule_companion_move, .first = 391, .options = 25,
        .first_option = 1},
    {.name = "deliver", .rule = &ist_rule_deliver, .first = 416, .options = 25, .first_option = 1},
    {.name = "spend undelivered", .rule = &ist_rule_spend_undelivered, .first = 441, .options = 25,
        .first_option = 1},
    {.name = "spend delivered", .rule = &ist_rule_spend_delivered, .first = 466, .options = 25,
        .first_option = 1},
    {.name = "spend letter", .rule = &ist_rule_spend_letter},
    {.name = "gain letter", .rule = &ist_rule_gain_letter, .first = 491, .options = 1},
    {.name = "embassy", .rule = &ist_rule_embassy, .first = 492, .options = 1, .place = 21},
    {.name = "pay lira or letter", .rule = &ist_rule_pay_lira_or_letter},
    {.name = "courier", .rule = &ist_rule_courier, .first = 493, .options = 1},
    {.name = "move courier", .rule = &ist_rule_move_courier, .automatic = true},
    {.name = "gain pair", .rule = &ist_rule_gain_pair, .first = 494, .options = 6},
    {.name = "companion far move", .rule = &ist_rule_companion_far_move},
    {.name = "TAKE_LETTER", .rule = &ist_rule_card, .first = 500, .options = 2, .first_option = 20},
    {.name = "DELIVER_LETTER", .rule = &ist_rule_card, .first = 502, .options = 2, .first_option =
        22},
    {.name = "SELL_LETTER", .rule = &ist_rule_card, .first = 504, .options = 2, .first_option = 24},
    {.name = "GOOD_AND_LIRA", .rule = &ist_rule_card, .first = 506, .options = 2, .first_option =
        26},
    {.name = "COMPANION_2", .rule = &ist_rule_card, .first = 508, .options = 2, .first_option = 28},
    {.name = "COMPANION_STAY", .rule = &ist_rule_card, .first = 510, .options = 2, .first_option =
        30},
    {.name = "NO_FEES", .rule = &ist_rule_card, .first = 512, .options = 2, .first_option = 32},
    {.name = "SOCIETY_TWICE", .rule = &ist_rule_card, .first = 514, .options = 2, .first_option =
        34},
    {.name = "secret society", .rule = &ist_rule_secret_society, .first = 516, .options = 4, .place
        = 24},
    {.name = "society ruby", .rule = &ist_rule_society_ruby, .first = 520, .options = 3},
    {.name = "double move", .rule = &ist_rule_double_move, .first = 523, .options = 3},
    {.name = "no double move", .rule = &ist_rule_no_double_move, .first = 526, .options = 1},
    {.name = "extra turn", .rule = &ist_rule_extra_turn, .automatic = true},
    {.name = "auction house", .rule = &ist_rule_auction_house, .first = 527, .options = 1, .place =
        23},
    {.name = "opening bid", .rule = &ist_rule_opening_bid, .first = 528, .options = 50},
    {.name = "pass", .rule = &ist_rule_pass, .first = 578, .options = 1},
    {.name = "bid", .rule = &ist_rule_bid},
    {.name = "next bidder", .rule = &ist_rule_next_bidder, .automatic = true},
    {.name = "close auction", .rule = &ist_rule_close_auction, .automatic = true},
    {.name = "kiosk", .rule = &ist_rule_kiosk, .first = 579, .options = 1, .place = 22},
    {.name = "kiosk pick", .rule = &ist_rule_kiosk_pick, .first = 580, .options = 24},
    {.name = "next pick", .rule = &ist_rule_next_pick, .automatic = true},
    {.name = "tavern", .rule = &ist_rule_tavern, .first = 604, .options = 4, .place = 19},
    {.name = "baksheesh ruby", .rule = &ist_rule_baksheesh_ruby, .first = 608, .options = 3},
    {.name = "place barrier", .rule = &ist_rule_place_barrier, .first = 611, .options = 300},
    {.name = "barrier side", .rule = &ist_rule_barrier_side, .first = 911, .options = 25,
        .first_option = 1},
    {.name = "swap", .rule = &ist_rule_swap, .first = 936, .options = 20},
    {.name = "swap more", .rule = &ist_rule_swap_more, .first = 956, .options = 1},
    {.name = "turn to 6", .rule = &ist_rule_turn_to_6, .first = 957, .options = 5},
    {.name = "change roll", .rule = &ist_rule_change_roll},
    {.name = "corner move", .rule = &ist_rule_corner_move},
    {.name = "COFFEE_2", .rule = &ist_rule_card, .first = 962, .options = 2, .first_option = 36},
    {.name = "GUILD_DRAW", .rule = &ist_rule_card, .first = 964, .options = 2, .first_option = 38},
    {.name = "SELL_COFFEE", .rule = &ist_rule_card, .first = 966, .options = 2, .first_option = 40},
    {.name = "DICE_GIFT", .rule = &ist_rule_card, .first = 968, .options = 2, .first_option = 42},
    {.name = "SWAP_3", .rule = &ist_rule_card, .first = 970, .options = 2, .first_option = 44},
    {.name = "SIX", .rule = &ist_rule_card, .first = 972, .options = 2, .first_option = 46},
    {.name = "CORNER", .rule = &ist_rule_card, .first = 974, .options = 2, .first_option = 48},
    {.name = "WAINWRIGHT_TWICE", .rule = &ist_rule_card, .first = 976, .options = 2, .first_option =
        50},
    {.name = "COFFEE_HOUSE_TWICE", .rule = &ist_rule_card, .first = 978, .options = 2, .first_option
        = 52},
    {.name = "close guild card", .rule = &ist_rule_close_guild_card, .automatic = true},
    {.name = "gain two alike", .rule = &ist_rule_gain_two_alike, .first = 980, .options = 3},
    {.name = "any place", .rule = &ist_rule_any_place},
    {.name = "second tavern choice", .rule = &ist_rule_second_tavern_choice},
    {.name = "guild 1", .rule = &ist_rule_guild_card, .first = 983, .options = 1, .first_option =
        1},
    {.name = "guild 2", .rule = &ist_rule_guild_card, .first = 984, .options = 1, .first_option =
        2},
    {.name = "guild 3", .rule = &ist_rule_guild_card, .first = 985, .options = 1, .first_option =
        3},
    {.name = "guild 4", .rule = &ist_rule_guild_card, .first = 986, .options = 1, .first_option =
        4},
    {.name = "guild 5", .rule = &ist_rule_guild_card, .first = 987, .options = 1, .first_option =
        5},
    {.name = "guild 6", .rule = &ist_rule_guild_card, .first = 988, .options = 1, .first_option =
        6},
    {.name = "guild 7", .rule = &ist_rule_guild_card, .first = 989, .options = 1, .first_option =
        7},
    {.name = "guild 8", .rule = &ist_rule_guild_card, .first = 990, .options = 1, .first_option =
        8},
    {.name = "guild 9", .rule = &ist_rule_guild_card, .first = 991, .options = 1, .first_option =
        9},
    {.name = "guild 10", .rule = &ist_rule_guild_card, .first = 992, .options = 1, .first_option =
        10},
    {.name = "guild 11", .rule = &ist_rule_guild_card, .first = 993, .options = 1, .first_option =
        11},
    {.name = "guild 12", .rule = &ist_rule_guild_card, .first = 994, .options = 1, .first_option =
        12},
    {.name = "guild 13", .rule = &ist_rule_guild_card, .first = 995, .options = 1, .first_option =
        13},
    {.name = "guild 14", .rule = &ist_rule_guild_card, .first = 996, .options = 1, .first_option =
        14},
    {.name = "guild 15", .rule = &ist_rule_guild_card, .first = 997, .options = 1, .first_option =
        15},
    {.name = "guild 16", .rule = &ist_rule_guild_card, .first = 998, .options = 1, .first_option =
        16},
    {.name = "guild 17", .rule = &ist_rule_guild_card, .first = 999, .options = 1, .first_option =
        17},
    {.name = "guild 18", .rule = &ist_rule_guild_card, .first = 1000, .options = 1, .first_option =
        18},
    {.name = "guild 19", .rule = &ist_rule_guild_card, .first = 1001, .options = 1, .first_option =
        19},
    {.name = "guild 20", .rule = &ist_rule_guild_card, .first = 1002, .options = 1, .first_option =
        20},
    {.name = "pegasus depot", .rule = &ist_rule_pegasus_depot, .first = 1003, .options = 1, .place =
        5},
    {.name = "cover", .rule = &ist_rule_cover, .first = 1004, .options = 20},
    {.name = "depot choice", .rule = &ist_rule_depot_choice},
};

const variant_info ist_variants[16] = {
    {.rows = 4, .columns = 4, .places = 131070, .place_steps = {0, 32, 33, 34, 35, 37, 38, 40, 12,
        14, 26, 27, 42, 44, 29, 30, 45, 0, 0, 0, 0, 0, 0, 0, 0, 0}, .cards = 1023, .tracks = 2,
        .ruby_targets = {0, 0, 6, 5, 5, 5}},
    {.rows = 4, .columns = 5, .places = 2097150, .place_steps = {0, 32, 33, 34, 35, 37, 38, 40, 12,
        14, 26, 27, 42, 44, 29, 30, 45, 62, 64, 115, 67, 0, 0, 0, 0, 0}, .cards = 133956607, .tracks
        = 3, .ruby_targets = {0, 0, 6, 6, 6, 6}},
    {.rows = 4, .columns = 5, .places = 31588350, .place_steps = {0, 32, 33, 34, 35, 37, 38, 40, 12,
        14, 26, 27, 42, 44, 29, 30, 45, 0, 0, 0, 0, 87, 112, 106, 101, 0}, .cards = 262143, .tracks
        = 2, .ruby_targets = {0, 0, 6, 6, 6, 6}, .spare_rubies = true},
    {.rows = 5, .columns = 5, .places = 67108862, .place_steps = {0, 32, 33, 34, 35, 37, 38, 40, 12,
        14, 26, 27, 42, 44, 29, 30, 45, 62, 64, 115, 67, 87, 112, 106, 101, 71}, .cards = 134217727,
        .tracks = 3, .ruby_targets = {0, 0, 6, 6, 6, 6}, .spare_rubies = true},
    {.rows = 4, .columns = 4, .places = 131070, .place_steps = {0, 32, 33, 34, 35, 157, 38, 40, 12,
        14, 26, 27, 42, 44, 29, 30, 45, 0, 0, 0, 0, 0, 0, 0, 0, 0}, .cards = 1023, .tracks = 2,
        .ruby_targets = {0, 0, 6, 5, 5, 5}},
    {.rows = 4, .columns = 5, .places = 2097150, .place_steps = {0, 32, 33, 34, 35, 157, 38, 40, 12,
        14, 26, 27, 42, 44, 29, 30, 45, 62, 64, 115, 67, 0, 0, 0, 0, 0}, .cards = 133956607, .tracks
        = 3, .ruby_targets = {0, 0, 6, 6, 6, 6}},
    {.rows = 4, .columns = 5, .places = 31588350, .place_steps = {0, 32, 33, 34, 35, 157, 38, 40,
        12, 14, 26, 27, 42, 44, 29, 30, 45, 0, 0, 0, 0, 87, 112, 106, 101, 0}, .cards = 262143,
        .tracks = 2, .ruby_targets = {0, 0, 6, 6, 6, 6}, .spare_rubies = true},
    {.rows = 5, .columns = 5, .places = 67108862, .place_steps = {0, 32, 33, 34, 35, 157, 38, 40,
        12, 14, 26, 27, 42, 44, 29, 30, 45, 62, 64, 115, 67, 87, 112, 106, 101, 71}, .cards =
        134217727, .tracks = 3, .ruby_targets = {0, 0, 6, 6, 6, 6}, .spare_rubies = true},
    {.rows = 4, .columns = 4, .places = 131070, .place_steps = {0, 32, 33, 34, 35, 37, 38, 74, 12,
        14, 26, 27, 42, 44, 29, 30, 45, 0, 0, 0, 0, 0, 0, 0, 0, 0}, .cards = 1023, .tracks = 2,
        .ruby_targets = {0, 0, 6, 5, 5, 5}},
    {.rows = 4, .columns = 5, .places = 2097150, .place_steps = {0, 32, 33, 34, 35, 37, 38, 74, 12,
        14, 26, 27, 42, 44, 29, 30, 45, 62, 64, 115, 67, 0, 0, 0, 0, 0}, .cards = 133956607, .tracks
        = 3, .ruby_targets = {0, 0, 6, 6, 6, 6}},
    {.rows = 4, .columns = 5, .places = 31588350, .place_steps = {0, 32, 33, 34, 35, 37, 38, 74, 12,
        14, 26, 27, 42, 44, 29, 30, 45, 0, 0, 0, 0, 87, 112, 106, 101, 0}, .cards = 262143, .tracks
        = 2, .ruby_targets = {0, 0, 6, 6, 6, 6}, .spare_rubies = true},
    {.rows = 5, .columns = 5, .places = 67108862, .place_steps = {0, 32, 33, 34, 35, 37, 38, 74, 12,
        14, 26, 27, 42, 44, 29, 30, 45, 62, 64, 115, 67, 87, 112, 106, 101, 71}, .cards = 134217727,
        .tracks = 3, .ruby_targets = {0, 0, 6, 6, 6, 6}, .spare_rubies = true},
    {.rows = 4, .columns = 4, .places = 131070, .place_steps = {0, 32, 33, 34, 35, 157, 38, 74, 12,
        14, 26, 27, 42, 44, 29, 30, 45, 0, 0, 0, 0, 0, 0, 0, 0, 0}, .cards = 1023, .tracks = 2,
        .ruby_targets = {0, 0, 6, 5, 5, 5}},
    {.rows = 4, .columns = 5, .places = 2097150, .place_steps = {0, 32, 33, 34, 35, 157, 38, 74, 12,
        14, 26, 27, 42, 44, 29, 30, 45, 62, 64, 115, 67, 0, 0, 0, 0, 0}, .cards = 133956607, .tracks
        = 3, .ruby_targets = {0, 0, 6, 6, 6, 6}},
    {.rows = 4, .columns = 5, .places = 31588350, .place_steps = {0, 32, 33, 34, 35, 157, 38, 74,
        12, 14, 26, 27, 42, 44, 29, 30, 45, 0, 0, 0, 0, 87, 112, 106, 101, 0}, .cards = 262143,
        .tracks = 2, .ruby_targets = {0, 0, 6, 6, 6, 6}, .spare_rubies = true},
    {.rows = 5, .columns = 5, .places = 67108862, .place_steps = {0, 32, 33, 34, 35, 157, 38, 74,
        12, 14, 26, 27, 42, 44, 29, 30, 45, 62, 64, 115, 67, 87, 112, 106, 101, 71}, .cards =
        134217727, .tracks = 3, .ruby_targets = {0, 0, 6, 6, 6, 6}, .spare_rubies = true},
};

const char *const ist_expansion_names[4] = {
    "mocha", "letters", "pegasus", "kebab",
};

const char *const ist_colour_names[4] = {
    "red", "green", "yellow", "blue",
};

const char *const ist_phase_names[8] = {
    "move", "assistant", "fee", "act", "meet", "finish", "end", "over",
};

const char *const ist_actor_names[3] = {
    "figure", "family", "nobody",
};

const char *const ist_flag_names[18] = {
    "phase one", "companion turn", "unaided", "double move", "met governor", "met smuggler",
    "used yellow tile", "roasted lira", "roasted good", "roasted card", "met coffee trader",
    "kebab errand", "met courier", "tavern discount", "discounted barrier",
    "discounted movement tile", "discounted encounter tile", "discounted ruby",
};

const uint8_t ist_deck_cards[140] = {
    0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9, 9, 10, 10, 11, 11,
    12, 12, 13, 13, 14, 14, 15, 15, 16, 16, 17, 17, 18, 18, 19, 19, 20, 20, 21, 21, 22, 22, 23, 23,
    24, 24, 25, 25, 26, 26, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20,
    1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9, 9, 10, 10, 11, 11, 12, 12, 13, 13, 14, 14,
    15, 15, 16, 16, 21, 22, 23, 24, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9, 9, 10,
    10, 11, 11,
};

const uint8_t ist_deck_starts[5] = {
    0, 60, 80, 116, 140,
};

const card_info ist_cards[27] = {
    {0}, {0}, {0}, {0}, {0}, {0}, {0}, {.repeats = 13}, {.repeats = 5}, {.repeats = 16},
    {.expansion = IST_LETTERS, .effect = {.letters = 1}},
    {.expansion = IST_LETTERS, .effect = {.deliveries = 1}},
    {.expansion = IST_LETTERS, .effect = {.pay_letters = 1, .lira = 7}},
    {.expansion = IST_LETTERS, .effect = {.lira = 2, .plain_goods = 1}}, {.expansion = IST_LETTERS},
    {.expansion = IST_LETTERS}, {.expansion = IST_LETTERS},
    {.expansion = IST_LETTERS, .repeats = 24}, {.expansion = IST_MOCHA}, {.expansion = IST_MOCHA},
    {.expansion = IST_MOCHA}, {.expansion = IST_MOCHA}, {.expansion = IST_MOCHA},
    {.expansion = IST_MOCHA}, {.expansion = IST_MOCHA}, {.expansion = IST_MOCHA, .repeats = 1},
    {.expansion = IST_MOCHA, .repeats = 20},
};

const uint16_t ist_card_actions[27] = {
    289, 291, 293, 295, 297, 299, 301, 303, 305, 307, 500, 502, 504, 506, 508, 510, 512, 514, 962,
    964, 966, 968, 970, 972, 974, 976, 978,
};

const ist_set ist_cards_by_moment[6] = {
    8141875, 16826380, 65536, 64, 100795264, 8388608,
};

const ist_set ist_letters_only_cards = 261120;

const uint8_t ist_cashed_cards[7] = {
    21, 20, 12, 13, 1, 22, 0,
};

const track_info ist_tracks[3] = {
    {13, 10, {0, 0, 5, 5, 4, 4}}, {16, 23, {0, 0, 15, 14, 12, 12}}, {20, 10, {0, 0, 6, 6, 6, 6}},
};

const uint8_t ist_neutral_merchants[6][IST_MAX_NEUTRALS] = {
    {0}, {0}, {14, 15, 16}, {0}, {0}, {0},
};

const uint8_t ist_mosque_stacks[6][IST_MAX_PLAYERS + 1] = {
    {0}, {0}, {2, 4}, {2, 3, 4}, {2, 3, 4, 5}, {2, 3, 4, 5},
};

const uint8_t ist_sultan_goods[11][IST_COLOURS] = {
    {0, 0, 0, 0}, {0, 0, 0, 1}, {1, 0, 0, 1}, {1, 1, 0, 1}, {1, 1, 1, 1}, {1, 1, 1, 1},
    {1, 1, 1, 2}, {2, 1, 1, 2}, {2, 2, 1, 2}, {2, 2, 2, 2}, {2, 2, 2, 2},
};

const gift ist_mail[5] = {
    {{0, 1, 1, 0}, 2, 0}, {{1, 0, 1, 0}, 2, 0}, {{1, 0, 1, 0}, 3, 0}, {{1, 0, 0, 1}, 3, 0},
    {{1, 0, 0, 1}, 4, 0},
};

const uint8_t ist_black_market_rolls[3] = {
    7, 9, 11,
};

const char *const ist_demand_names[2][IST_DEMAND_TILES] = {
    {"RGYBB", "RGBBB", "RRGBB", "RYBBB", "RRYBB"}, {"RGGYB", "RGGYY", "GGYYB", "RGYYB", "RGGGY"},
};

const uint8_t ist_sales[125][IST_COLOURS] = {
    {1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}, {2, 0, 0, 0}, {1, 1, 0, 0},
    {1, 0, 1, 0}, {1, 0, 0, 1}, {0, 2, 0, 0}, {0, 1, 1, 0}, {0, 1, 0, 1}, {0, 0, 2, 0},
    {0, 0, 1, 1}, {0, 0, 0, 2}, {3, 0, 0, 0}, {2, 1, 0, 0}, {2, 0, 1, 0}, {2, 0, 0, 1},
    {1, 2, 0, 0}, {1, 1, 1, 0}, {1, 1, 0, 1}, {1, 0, 2, 0}, {1, 0, 1, 1}, {1, 0, 0, 2},
    {0, 3, 0, 0}, {0, 2, 1, 0}, {0, 2, 0, 1}, {0, 1, 2, 0}, {0, 1, 1, 1}, {0, 1, 0, 2},
    {0, 0, 3, 0}, {0, 0, 2, 1}, {0, 0, 1, 2}, {0, 0, 0, 3}, {4, 0, 0, 0}, {3, 1, 0, 0},
    {3, 0, 1, 0}, {3, 0, 0, 1}, {2, 2, 0, 0}, {2, 1, 1, 0}, {2, 1, 0, 1}, {2, 0, 2, 0},
    {2, 0, 1, 1}, {2, 0, 0, 2}, {1, 3, 0, 0}, {1, 2, 1, 0}, {1, 2, 0, 1}, {1, 1, 2, 0},
    {1, 1, 1, 1}, {1, 1, 0, 2}, {1, 0, 3, 0}, {1, 0, 2, 1}, {1, 0, 1, 2}, {1, 0, 0, 3},
    {0, 4, 0, 0}, {0, 3, 1, 0}, {0, 3, 0, 1}, {0, 2, 2, 0}, {0, 2, 1, 1}, {0, 2, 0, 2},
    {0, 1, 3, 0}, {0, 1, 2, 1}, {0, 1, 1, 2}, {0, 1, 0, 3}, {0, 0, 4, 0}, {0, 0, 3, 1},
    {0, 0, 2, 2}, {0, 0, 1, 3}, {0, 0, 0, 4}, {5, 0, 0, 0}, {4, 1, 0, 0}, {4, 0, 1, 0},
    {4, 0, 0, 1}, {3, 2, 0, 0}, {3, 1, 1, 0}, {3, 1, 0, 1}, {3, 0, 2, 0}, {3, 0, 1, 1},
    {3, 0, 0, 2}, {2, 3, 0, 0}, {2, 2, 1, 0}, {2, 2, 0, 1}, {2, 1, 2, 0}, {2, 1, 1, 1},
    {2, 1, 0, 2}, {2, 0, 3, 0}, {2, 0, 2, 1}, {2, 0, 1, 2}, {2, 0, 0, 3}, {1, 4, 0, 0},
    {1, 3, 1, 0}, {1, 3, 0, 1}, {1, 2, 2, 0}, {1, 2, 1, 1}, {1, 2, 0, 2}, {1, 1, 3, 0},
    {1, 1, 2, 1}, {1, 1, 1, 2}, {1, 1, 0, 3}, {1, 0, 4, 0}, {1, 0, 3, 1}, {1, 0, 2, 2},
    {1, 0, 1, 3}, {1, 0, 0, 4}, {0, 5, 0, 0}, {0, 4, 1, 0}, {0, 4, 0, 1}, {0, 3, 2, 0},
    {0, 3, 1, 1}, {0, 3, 0, 2}, {0, 2, 3, 0}, {0, 2, 2, 1}, {0, 2, 1, 2}, {0, 2, 0, 3},
    {0, 1, 4, 0}, {0, 1, 3, 1}, {0, 1, 2, 2}, {0, 1, 1, 3}, {0, 1, 0, 4}, {0, 0, 5, 0},
    {0, 0, 4, 1}, {0, 0, 3, 2}, {0, 0, 2, 3}, {0, 0, 1, 4}, {0, 0, 0, 5},
};

const uint8_t ist_sale_options[1296] = {
    0, 0, 4, 14, 34, 69, 1, 5, 15, 35, 70, 0, 8, 18, 38, 73, 0, 0, 24, 44, 79, 0, 0, 0, 54, 89, 0,
    0, 0, 0, 104, 0, 0, 0, 0, 0, 2, 6, 16, 36, 71, 0, 9, 19, 39, 74, 0, 0, 25, 45, 80, 0, 0, 0, 55,
    90, 0, 0, 0, 0, 105, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 11, 21, 41, 76, 0, 0, 27, 47, 82, 0, 0, 0,
    57, 92, 0, 0, 0, 0, 107, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 30, 50, 85, 0, 0, 0,
    60, 95, 0, 0, 0, 0, 110, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    64, 99, 0, 0, 0, 0, 114, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 119, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3, 7, 17, 37, 72, 0, 10, 20, 40, 75, 0, 0, 26, 46, 81, 0, 0, 0,
    56, 91, 0, 0, 0, 0, 106, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 12, 22, 42, 77, 0, 0, 28, 48, 83, 0,
    0, 0, 58, 93, 0, 0, 0, 0, 108, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 31, 51, 86, 0,
    0, 0, 61, 96, 0, 0, 0, 0, 111, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 65, 100, 0, 0, 0, 0, 115, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 120, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 13, 23, 43, 78, 0, 0, 29, 49, 84, 0, 0, 0, 59,
    94, 0, 0, 0, 0, 109, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 32, 52, 87, 0, 0, 0, 62,
    97, 0, 0, 0, 0, 112, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 66,
    101, 0, 0, 0, 0, 116, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 121, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 33, 53, 88, 0, 0, 0, 63, 98, 0, 0, 0, 0, 113,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 67, 102, 0, 0, 0, 0, 117,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 122, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 68, 103, 0, 0, 0, 0, 118, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 123, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 124, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0,
};

const uint8_t ist_tavern_tile_prices[6] = {
    1, 2, 3, 4, 0, 0,
};

const char *const ist_baksheesh_names[2] = {
    "YYY", "RGB",
};

const uint8_t ist_barrier_pairs[300][2] = {
    {1, 2}, {1, 3}, {1, 4}, {1, 5}, {1, 6}, {1, 7}, {1, 8}, {1, 9}, {1, 10}, {1, 11}, {1, 12},
    {1, 13}, {1, 14}, {1, 15}, {1, 16}, {1, 17}, {1, 18}, {1, 19}, {1, 20}, {1, 21}, {1, 22},
    {1, 23}, {1, 24}, {1, 25}, {2, 3}, {2, 4}, {2, 5}, {2, 6}, {2, 7}, {2, 8}, {2, 9}, {2, 10},
    {2, 11}, {2, 12}, {2, 13}, {2, 14}, {2, 15}, {2, 16}, {2, 17}, {2, 18}, {2, 19}, {2, 20},
    {2, 21}, {2, 22}, {2, 23}, {2, 24}, {2, 25}, {3, 4}, {3, 5}, {3, 6}, {3, 7}, {3, 8}, {3, 9},
    {3, 10}, {3, 11}, {3, 12}, {3, 13}, {3, 14}, {3, 15}, {3, 16}, {3, 17}, {3, 18}, {3, 19},
    {3, 20}, {3, 21}, {3, 22}, {3, 23}, {3, 24}, {3, 25}, {4, 5}, {4, 6}, {4, 7}, {4, 8}, {4, 9},
    {4, 10}, {4, 11}, {4, 12}, {4, 13}, {4, 14}, {4, 15}, {4, 16}, {4, 17}, {4, 18}, {4, 19},
    {4, 20}, {4, 21}, {4, 22}, {4, 23}, {4, 24}, {4, 25}, {5, 6}, {5, 7}, {5, 8}, {5, 9}, {5, 10},
    {5, 11}, {5, 12}, {5, 13}, {5, 14}, {5, 15}, {5, 16}, {5, 17}, {5, 18}, {5, 19}, {5, 20},
    {5, 21}, {5, 22}, {5, 23}, {5, 24}, {5, 25}, {6, 7}, {6, 8}, {6, 9}, {6, 10}, {6, 11}, {6, 12},
    {6, 13}, {6, 14}, {6, 15}, {6, 16}, {6, 17}, {6, 18}, {6, 19}, {6, 20}, {6, 21}, {6, 22},
    {6, 23}, {6, 24}, {6, 25}, {7, 8}, {7, 9}, {7, 10}, {7, 11}, {7, 12}, {7, 13}, {7, 14}, {7, 15},
    {7, 16}, {7, 17}, {7, 18}, {7, 19}, {7, 20}, {7, 21}, {7, 22}, {7, 23}, {7, 24}, {7, 25},
    {8, 9}, {8, 10}, {8, 11}, {8, 12}, {8, 13}, {8, 14}, {8, 15}, {8, 16}, {8, 17}, {8, 18},
    {8, 19}, {8, 20}, {8, 21}, {8, 22}, {8, 23}, {8, 24}, {8, 25}, {9, 10}, {9, 11}, {9, 12},
    {9, 13}, {9, 14}, {9, 15}, {9, 16}, {9, 17}, {9, 18}, {9, 19}, {9, 20}, {9, 21}, {9, 22},
    {9, 23}, {9, 24}, {9, 25}, {10, 11}, {10, 12}, {10, 13}, {10, 14}, {10, 15}, {10, 16}, {10, 17},
    {10, 18}, {10, 19}, {10, 20}, {10, 21}, {10, 22}, {10, 23}, {10, 24}, {10, 25}, {11, 12},
    {11, 13}, {11, 14}, {11, 15}, {11, 16}, {11, 17}, {11, 18}, {11, 19}, {11, 20}, {11, 21},
    {11, 22}, {11, 23}, {11, 24}, {11, 25}, {12, 13}, {12, 14}, {12, 15}, {12, 16}, {12, 17},
    {12, 18}, {12, 19}, {12, 20}, {12, 21}, {12, 22}, {12, 23}, {12, 24}, {12, 25}, {13, 14},
    {13, 15}, {13, 16}, {13, 17}, {13, 18}, {13, 19}, {13, 20}, {13, 21}, {13, 22}, {13, 23},
    {13, 24}, {13, 25}, {14, 15}, {14, 16}, {14, 17}, {14, 18}, {14, 19}, {14, 20}, {14, 21},
    {14, 22}, {14, 23}, {14, 24}, {14, 25}, {15, 16}, {15, 17}, {15, 18}, {15, 19}, {15, 20},
    {15, 21}, {15, 22}, {15, 23}, {15, 24}, {15, 25}, {16, 17}, {16, 18}, {16, 19}, {16, 20},
    {16, 21}, {16, 22}, {16, 23}, {16, 24}, {16, 25}, {17, 18}, {17, 19}, {17, 20}, {17, 21},
    {17, 22}, {17, 23}, {17, 24}, {17, 25}, {18, 19}, {18, 20}, {18, 21}, {18, 22}, {18, 23},
    {18, 24}, {18, 25}, {19, 20}, {19, 21}, {19, 22}, {19, 23}, {19, 24}, {19, 25}, {20, 21},
    {20, 22}, {20, 23}, {20, 24}, {20, 25}, {21, 22}, {21, 23}, {21, 24}, {21, 25}, {22, 23},
    {22, 24}, {22, 25}, {23, 24}, {23, 25}, {24, 25},
};

const uint8_t ist_contraband_rolls[3] = {
    4, 7, 7,
};

const exchange ist_guild_exchanges[20] = {
    {{0, 0, 0, 0}, {{0, 0, 0, 0}, 0, 0}}, {{0, 0, 0, 0}, {{0, 0, 0, 0}, 0, 0}},
    {{0, 0, 0, 0}, {{0, 0, 0, 0}, 0, 0}}, {{0, 0, 0, 0}, {{0, 0, 0, 0}, 0, 0}},
    {{0, 0, 0, 0}, {{1, 1, 1, 1}, 4, 0}}, {{0, 0, 0, 0}, {{0, 0, 0, 0}, 0, 0}},
    {{0, 0, 0, 0}, {{0, 0, 0, 0}, 0, 0}}, {{0, 0, 0, 0}, {{0, 0, 0, 0}, 0, 0}},
    {{0, 0, 0, 0}, {{0, 0, 0, 0}, 0, 0}}, {{1, 1, 1, 0}, {{0, 0, 0, 0}, 15, 0}},
    {{1, 1, 0, 1}, {{0, 0, 0, 0}, 20, 0}}, {{0, 0, 0, 0}, {{0, 0, 0, 0}, 0, 0}},
    {{0, 0, 0, 0}, {{0, 0, 0, 0}, 0, 0}}, {{0, 0, 0, 0}, {{0, 0, 0, 0}, 0, 0}},
    {{0, 0, 0, 0}, {{0, 0, 0, 0}, 0, 0}}, {{0, 0, 0, 0}, {{0, 0, 0, 0}, 0, 0}},
    {{0, 0, 0, 0}, {{0, 0, 0, 0}, 0, 5}}, {{0, 0, 0, 0}, {{0, 0, 0, 0}, 0, 0}},
    {{0, 0, 0, 0}, {{0, 0, 0, 0}, 0, 0}}, {{0, 0, 0, 0}, {{0, 0, 0, 0}, 0, 0}},
};

const gift ist_dice_gifts[6] = {
    {{0, 0, 0, 0}, 2, 0}, {{0, 0, 1, 0}, 0, 0}, {{0, 1, 0, 0}, 0, 0}, {{1, 0, 0, 0}, 0, 0},
    {{0, 0, 0, 1}, 0, 0}, {{0, 0, 0, 0}, 0, 1},
};

const uint8_t ist_swaps[20][2] = {
    {0, 1}, {0, 2}, {0, 3}, {0, 4}, {1, 0}, {1, 2}, {1, 3}, {1, 4}, {2, 0}, {2, 1}, {2, 3}, {2, 4},
    {3, 0}, {3, 1}, {3, 2}, {3, 4}, {4, 0}, {4, 1}, {4, 2}, {4, 3},
};

const uint8_t ist_society_payments[6] = {
    3, 2, 1, 0, 0, 0,
};

const seal_payment ist_society_ways[4] = {
    {0, 6}, {1, 4}, {2, 2}, {3, 0},
};

const seal_payment ist_double_move_ways[3] = {
    {0, 3}, {1, 1}, {2, 0},
};

const effect ist_kiosk_effects[12] = {
    {.goods = {1, 0, 0, 0}}, {.goods = {0, 1, 0, 0}}, {.goods = {0, 0, 1, 0}},
    {.goods = {0, 0, 0, 1}}, {.lira = 2}, {.lira = 4}, {.cards = 1}, {.letters = 1},
    {.deliveries = 1}, {.assistants = 1}, {.pay_goods = 1, .lira = 5},
    {.pay_lira = 2, .mixed_pairs = 1},
};

const uint8_t ist_mixed_pairs[6][2] = {
    {0, 1}, {0, 2}, {0, 3}, {1, 2}, {1, 3}, {2, 3},
};

const gift ist_depot_faces[6] = {
    {{0, 0, 0, 0}, 2, 0}, {{0, 0, 0, 0}, 3, 0}, {{0, 0, 1, 0}, 0, 0}, {{0, 1, 0, 0}, 0, 0},
    {{1, 0, 0, 0}, 0, 0}, {{0, 0, 0, 0}, 0, 0},
};

const uint8_t ist_depot_coverings[20] = {
    14, 22, 38, 70, 26, 42, 74, 50, 82, 98, 28, 44, 76, 52, 84, 100, 56, 88, 104, 112,
};
