-- Replaces a group and its roster if they are as they were read, and keeps some players' sets of
-- groups in step.
-- KEYS: group, roster, seasons; then for each player the groups that they are in and have left.
-- ARGV: the group and the roster as they were, then as they will be ('' for none); the group's id;
-- the most groups a player; then whether each will be a 'member', has 'left' or is a 'stranger'.
-- Returns 'saved', 'changed', or the numbers from 0 of the players who are in too many groups.
local group, roster, seasons = unpack(KEYS, 1, 3)
local group_was, roster_was, new_group, new_roster, id, most = unpack(ARGV, 1, 6)
local last = (#KEYS - 3) / 2 - 1

local function player(n)
  return KEYS[4 + 2 * n], KEYS[5 + 2 * n], ARGV[7 + n]
end

local stored_group, stored_roster = redis.call('GET', group) or '', redis.call('GET', roster) or ''
if stored_group == new_group and stored_roster == new_roster then return 'saved' end
if stored_group ~= group_was or stored_roster ~= roster_was then return 'changed' end
local in_too_many = {}
for n = 0, last do
  local groups, _, standing = player(n)
  local joins = standing == 'member' and redis.call('SISMEMBER', groups, id) == 0
  if joins and redis.call('SCARD', groups) >= tonumber(most) then table.insert(in_too_many, n) end
end
if #in_too_many > 0 then return in_too_many end

if new_group == '' then
  redis.call('DEL', group, roster, seasons)
else
  redis.call('MSET', group, new_group, roster, new_roster)
end
for n = 0, last do
  local groups, left, standing = player(n)
  redis.call(standing == 'member' and 'SADD' or 'SREM', groups, id)
  redis.call(standing == 'left' and new_group ~= '' and 'SADD' or 'SREM', left, id)
end
return 'saved'
