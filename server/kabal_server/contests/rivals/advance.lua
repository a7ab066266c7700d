-- Adds the runs of some entries of the log to the index, once.
-- KEYS: the cursor, the indexes. ARGV: the position before, the position after, and for each run
-- the number of its index among the keys, its score and itself.
if (redis.call('GET', KEYS[1]) or '0') ~= ARGV[1] then return end
for at = 3, #ARGV - 2, 3 do
  redis.call('ZADD', KEYS[tonumber(ARGV[at])], ARGV[at + 1], ARGV[at + 2])
end
redis.call('SET', KEYS[1], ARGV[2])
