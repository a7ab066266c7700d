"""What /metrics tells of one node. No label holds anything that a player chose."""

from prometheus_client import Counter, Gauge, Histogram

SOCKETS = Gauge("kabal_sockets", "Open websockets")
ROOMS = Gauge("kabal_rooms", "Rooms with a socket on this node")
STORE_UP = Gauge("kabal_store_up", "1 while Redis answers, so alert on 0")
MOVES = Counter("kabal_moves", "Moves handed to Redis")
RACES = Counter("kabal_races_settled", "Races that this node settled, by kind", ["kind"])
REFUSALS = Counter("kabal_refusals", "Refused moves and requests, by reason", ["reason"])
SLOW_READERS = Counter("kabal_slow_readers", "Sockets cut because they did not read")
CHAT_POSTS = Counter(
    "kabal_chat_posts", "Tries at posting to a chat, by service and outcome", ["service", "outcome"]
)
PUSHES = Counter("kabal_pushes", "Tries at posting to a push service, by outcome", ["outcome"])
COMMIT_RETRIES = Counter("kabal_commit_retries", "Batches that Redis did not answer")
COMMIT_SECONDS = Histogram(
    "kabal_commit_seconds",
    "From sending a batch of moves to acknowledging it",
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.5, 2),
)
POOL = Gauge("kabal_pool_deals", "Deals ready for all nodes, by grade and draw", ["grade", "draw"])
