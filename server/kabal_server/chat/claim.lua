-- Takes the chats that are due, and makes each due again later in case the taker dies.
-- KEYS: the due chats. ARGV: how long a claim lasts in ms, the most to take.
local now = clock()
local groups = redis.call('ZRANGE', KEYS[1], '-inf', now, 'BYSCORE', 'LIMIT', 0, ARGV[2])
for _, group in ipairs(groups) do redis.call('ZADD', KEYS[1], now + ARGV[1], group) end
return {now + ARGV[1], groups}
