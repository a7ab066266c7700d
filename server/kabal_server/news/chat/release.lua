-- Ends a claim. A topic that is done leaves the outbox even if another node has the chat by now.
-- KEYS: the group's outbox, the due chats. ARGV: group, the claim's end, a topic or '', ms to wait.
redis.call('ZREM', KEYS[1], ARGV[3])
if tonumber(redis.call('ZSCORE', KEYS[2], ARGV[1])) ~= tonumber(ARGV[2]) then return end
if redis.call('EXISTS', KEYS[1]) == 1 then
  redis.call('ZADD', KEYS[2], clock() + ARGV[4], ARGV[1])
else
  redis.call('ZREM', KEYS[2], ARGV[1])
end
