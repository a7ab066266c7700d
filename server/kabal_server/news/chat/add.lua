-- Puts a topic in a group's outbox, unless it has been there.
-- KEYS: the group's seen topics, its outbox, the due chats. ARGV: group, topic, ms to remember it.
local now = clock()
if redis.call('ZADD', KEYS[1], 'NX', now, ARGV[2]) == 0 then return end
redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', now - ARGV[3])
-- Later than all that wait, so that topics of one millisecond keep their order.
local last = redis.call('ZRANGE', KEYS[2], -1, -1, 'WITHSCORES')[2]
redis.call('ZADD', KEYS[2], math.max(now, (last or 0) + 1), ARGV[2])
redis.call('ZADD', KEYS[3], 'NX', now, ARGV[1])
