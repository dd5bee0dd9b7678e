mod damage;
mod fixture;
mod gltf;
mod obj;
