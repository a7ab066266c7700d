-- Uses up a link to add a device. KEYS: links, devices. ARGV: the link's hash, the device's
-- token's hash, the device. Returns 1 when it is added, now or by an earlier try.
if redis.call('HEXISTS', KEYS[2], ARGV[2]) == 1 then return 1 end
redis.call('ZREMRANGEBYSCORE', KEYS[1], 0, clock())
if redis.call('ZREM', KEYS[1], ARGV[1]) == 0 then return 0 end
redis.call('HSET', KEYS[2], ARGV[2], ARGV[3])
return 1
