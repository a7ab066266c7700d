-- Adds the runs of some entries of the log to the index, once.
-- KEYS: the cursor, the index. ARGV: the position before, the position after, scores and runs.
if (redis.call('GET', KEYS[1]) or '0') ~= ARGV[1] then return end
for at = 3, #ARGV - 1, 2 do
  redis.call('ZADD', KEYS[2], ARGV[at], ARGV[at + 1])
end
redis.call('SET', KEYS[1], ARGV[2])
