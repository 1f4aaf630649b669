# Rebuilds the shipped models for curves and profiles, in about 25 minutes on 2 cores. Start it again to resume.
build/sheetlab train indent --rig paper --method paper --runs 4000 -o models/paper.model
build/sheetlab train indent --rig paper --general --runs 24000 --seed 1 -o models/sphere.model
build/sheetlab train indent --rig HRC --thickness 5 --metal steel --general --runs 12000 --seed 1 -o models/rockwell.model
