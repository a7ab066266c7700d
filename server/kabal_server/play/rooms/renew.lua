-- Renews one node's lease and lists the nodes that have one. KEYS: nodes. ARGV: node, lease in ms.
local now = clock()
redis.call('ZADD', KEYS[1], now + ARGV[2], ARGV[1])
redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', now)
return {now, redis.call('ZRANGE', KEYS[1], 0, -1)}
