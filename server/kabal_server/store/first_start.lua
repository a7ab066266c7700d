-- Marks a new data set, and reads what any data set was marked with.
-- KEYS: meta. ARGV: format, shards, installation.
redis.call('HSETNX', KEYS[1], 'format', ARGV[1])
redis.call('HSETNX', KEYS[1], 'shards', ARGV[2])
redis.call('HSETNX', KEYS[1], 'installation', ARGV[3])
local marks = redis.call('HMGET', KEYS[1], 'format', 'shards', 'installation', 'restoring')
return {clock(), unpack(marks)}
